import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";

type Props = {
  back: { href: string; label: string };
  name: string;
  badges?: ReactNode;
  facts: ReactNode;
  /** Its actions. */
  children: ReactNode;
};

/** Heads the page of one row of a list. */
export function DetailHeading({ back, name, badges, facts, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
      <div className="flex min-w-0 grow basis-80 items-start gap-2">
        <ButtonLink href={back.href} variant="ghost" size="icon" aria-label={back.label}>
          <ArrowLeft />
        </ButtonLink>
        <div className="min-w-0">
          <div className="flex min-h-7 flex-wrap items-center gap-x-2">
            <h2 className="text-base font-semibold tracking-tight wrap-anywhere">{name}</h2>
            {badges}
          </div>
          <p className="min-h-5 text-muted">{facts}</p>
        </div>
      </div>
      <div className="flex gap-2 empty:hidden">{children}</div>
    </div>
  );
}
