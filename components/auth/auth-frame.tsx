import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export function AuthFrame({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto grid min-h-dvh max-w-sm content-center justify-items-center px-4 pt-8 pb-24">
      <Logo size={36} />
      <h1 className="mt-5 text-xl font-semibold tracking-tight">{title}</h1>
      <p className="mt-1 text-center text-muted">{lead}</p>
      <div className="mt-6 w-full rounded-xl border bg-surface p-6 shadow-control">{children}</div>
    </main>
  );
}
