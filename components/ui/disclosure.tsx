import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

type Props = { open: boolean; onToggle: () => void; className?: string; children: ReactNode };

/** A line of text that opens to more. It adds no text of its own, and stays selectable. */
export function Disclosure({ open, onToggle, className, children }: Props): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      className={clsx(
        "group verbatim flex gap-1 rounded-sm px-0.5 text-left select-text hover:bg-hover",
        className,
      )}
      onClick={onToggle}
    >
      <ChevronRight className="mt-0.75 size-3.5 shrink-0 text-muted group-aria-expanded:rotate-90" />
      <span className="min-w-0">{children}</span>
    </button>
  );
}
