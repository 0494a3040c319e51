"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { signIn } from "@/lib/actions/session";
import { useAction } from "@/lib/queries/use-action";

export function SignInForm({ next }: { next: string }): ReactNode {
  const signing = useAction(signIn, () => location.replace(next));
  return (
    <Form onSubmit={({ email = "", password = "" }) => signing.mutate({ email, password })}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <Submit state={signing} className="w-full">
        Sign in
      </Submit>
    </Form>
  );
}
