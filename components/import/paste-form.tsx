import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";

type Props = { disabled: boolean; onEdit: () => void; onFile: (file: File) => void };

export function PasteForm({ disabled, onEdit, onFile }: Props): ReactNode {
  return (
    <Form onChange={onEdit} onSubmit={({ text = "" }) => onFile(new File([text], "Pasted text"))}>
      <Field label="Text to import" hint="One memory a line, or any format that a file may have.">
        <Textarea
          name="text"
          rows={7}
          required
          disabled={disabled}
          className="font-mono text-xs leading-5"
          placeholder={"Prefers short answers.\n[2026-03-01] - Moved to Porto."}
        />
      </Field>
      <div className="flex justify-end">
        <Button type="submit" disabled={disabled}>
          Check the text
        </Button>
      </div>
    </Form>
  );
}
