import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { DeadEnd } from "./dead-end";

export function NotFound(): ReactNode {
  return (
    <DeadEnd title="There is nothing here" action={<ButtonLink href="/">Go to the dashboard</ButtonLink>}>
      The address may be mistyped, its store may have been deleted, or your role may not include this page.
    </DeadEnd>
  );
}
