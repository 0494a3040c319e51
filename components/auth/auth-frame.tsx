import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

type Props = { title: string; lead: string; help?: string; children: ReactNode };

export function AuthFrame({ title, lead, help, children }: Props): ReactNode {
  return (
    <main className="mx-auto grid min-h-dvh max-w-sm content-center justify-items-center px-4 pt-8 pb-24">
      <Logo size={36} />
      <h1 className="mt-5 text-xl font-semibold tracking-tight">{title}</h1>
      <p className="mt-1 text-center text-balance text-muted">{lead}</p>
      <div className="mt-6 w-full rounded-xl border bg-surface p-6 shadow-control">{children}</div>
      {help && <p className="mt-4 text-center text-xs text-muted">{help}</p>}
    </main>
  );
}
