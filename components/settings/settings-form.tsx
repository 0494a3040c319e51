import type { ReactNode } from "react";
import { toast } from "sonner";
import { useStore } from "@/components/shell/current-store";
import { useMay } from "@/components/shell/session";
import { Form, formValues, Submit, type Values } from "@/components/ui/form";
import { updateStoreAction } from "@/lib/actions/stores";
import type { StoreSettings } from "@/lib/contract/stores";
import { useAction } from "@/lib/queries/use-action";

type Props = {
  name: string;
  read: (values: Values) => StoreSettings;
  onEdit?: (values: Values) => void;
  children: ReactNode;
};

/** A group of settings that are saved together. Those who may not govern only see them. */
export function SettingsForm({ name, read, onEdit, children }: Props): ReactNode {
  const store = useStore();
  const governs = useMay("govern");
  const saving = useAction(
    (settings: StoreSettings) => updateStoreAction(store.name, settings),
    () => toast(`Saved ${name}`),
  );
  return (
    <Form
      onSubmit={(values) => saving.mutate(read(values))}
      onChange={({ currentTarget }) => onEdit?.(formValues(currentTarget))}
    >
      <fieldset disabled={!governs} className="grid min-w-0 gap-4">
        {children}
      </fieldset>
      {governs && (
        <Submit state={saving} variant="secondary">
          Save {name}
        </Submit>
      )}
    </Form>
  );
}
