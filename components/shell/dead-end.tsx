import type { ReactNode } from "react";
import { Logo } from "./logo";

type Props = { title: string; action: ReactNode; children: ReactNode };

/** In place of a page that cannot be shown. */
export function DeadEnd({ title, action, children }: Props): ReactNode {
  return (
    <div className="m-auto grid max-w-sm justify-items-center gap-2 px-6 py-24 text-center">
      <Logo size={32} />
      <h1 className="mt-3 text-lg font-semibold tracking-tight">{title}</h1>
      <p className="mb-3 text-balance text-muted">{children}</p>
      {action}
    </div>
  );
}
