"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { join } from "@/lib/actions/session";
import { useAction } from "@/lib/queries/use-action";
import { NewPasswordField } from "./new-password-field";

export function JoinForm({ token }: { token: string }): ReactNode {
  const joining = useAction(join, () => location.replace("/"));
  return (
    <Form
      onSubmit={({ name = "", email = "", password = "" }) =>
        joining.mutate({ token, name, email, password })
      }
    >
      <Field label="Name" hint="Shown beside your decisions.">
        <Input name="name" autoComplete="name" required autoFocus />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label="Password" />
      <Submit state={joining} className="w-full">
        Create account
      </Submit>
    </Form>
  );
}
