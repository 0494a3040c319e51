"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { setPassword } from "@/lib/actions/session";
import { useAction } from "@/lib/queries/use-action";
import { NewPasswordField } from "./new-password-field";

export function NewPasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const setting = useAction(setPassword, () => location.replace("/"));
  return (
    <Form onSubmit={({ password = "" }) => setting.mutate({ token, password })}>
      <Field label="Email">
        <Input type="email" autoComplete="username" value={email} readOnly />
      </Field>
      <NewPasswordField label="New password" autoFocus />
      <Submit state={setting} className="w-full">
        Set the password
      </Submit>
    </Form>
  );
}
