import type { ReactNode } from "react";
import { countCharacters } from "@/lib/domain/characters";
import { formatCount } from "./format";

const SHORT = { characters: 400, lines: 6 };

export function isLong(text: string): boolean {
  return text.length > SHORT.characters || text.split("\n").length > SHORT.lines;
}

type Props = { label: string; text: string; children: ReactNode };

/** Holds all of a long text in a box that scrolls, so that what follows it stays within reach. */
export function LongText({ label, text, children }: Props): ReactNode {
  return (
    <div className="min-w-0 rounded-md border bg-subtle">
      <p className="border-b px-3 py-1.5 text-xs text-muted tabular-nums">
        {formatCount(countCharacters(text))} characters
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take focus. */}
      <section aria-label={label} tabIndex={0} className="max-h-65 overflow-y-auto rounded-b-md px-3 py-2">
        {children}
      </section>
    </div>
  );
}
