import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AuthFrame } from "@/components/auth/auth-frame";
import { SignInForm } from "@/components/auth/sign-in-form";
import { safeReturnPath } from "@/components/shell/paths";
import { hasAdmin } from "@/lib/operations/people/first-admin";
import { sharedServices } from "@/lib/services";
import { visitor } from "../access";

export const metadata: Metadata = { title: "Sign in" };

type Props = { searchParams: Promise<{ next?: string | string[] }> };

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const next = safeReturnPath((await searchParams).next);
  if (await visitor()) redirect(next);
  if (!(await hasAdmin(sharedServices()))) {
    return (
      <AuthFrame title="Create the first admin" lead="Nobody can sign in yet.">
        <p>
          Open the one-time link that the server printed in its terminal when it started. If the link is lost,
          start the server again: it prints one each time until there is an admin.
        </p>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame
      title="Sign in to Credence"
      lead="Govern what your agents remember."
      help="Forgot your password? An admin can send you a link."
    >
      <SignInForm next={next} />
    </AuthFrame>
  );
}
