import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { MIN_PASSWORD_LENGTH } from "@/lib/contract/people";

export function NewPasswordField({ label, autoFocus }: { label: string; autoFocus?: boolean }): ReactNode {
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={MIN_PASSWORD_LENGTH}
        required
        autoFocus={autoFocus}
      />
    </Field>
  );
}
