import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";

export function NotFound(): ReactNode {
  return (
    <div className="m-auto grid max-w-sm justify-items-center gap-2 px-6 py-24 text-center">
      <h1 className="text-lg font-semibold">There is nothing here</h1>
      <p className="mb-3 text-muted">
        The address may be mistyped, its store may have been deleted, or your role may not include this page.
      </p>
      <ButtonLink href="/">Go to the dashboard</ButtonLink>
    </div>
  );
}
