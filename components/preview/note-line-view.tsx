import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Line } from "./note-lines";
import { useExplained, WhyRanked } from "./why-ranked";

type Props = { line: Line; floor: number | null; supposed?: boolean };

/** Only the look changes: the text stays the note's own. */
export function NoteLineView({ line: { key, text, source }, floor, supposed }: Props): ReactNode {
  const [open, toggle] = useExplained(supposed ? `if-${key}` : key);
  const labelEnd = text.indexOf("]") + 1;
  if (!source) return <div className="inline-block w-full py-0.5 pl-5 align-top text-muted">{text}</div>;
  return (
    <div className="inline-block w-full align-top">
      <button
        type="button"
        aria-expanded={open}
        className="group verbatim relative block w-full rounded-sm py-0.5 pl-5 text-left select-text hover:bg-hover"
        onClick={toggle}
      >
        <ChevronRight className="absolute top-1.25 left-0.5 size-3.5 text-muted group-aria-expanded:rotate-90" />
        <span className="text-muted">{text.slice(0, labelEnd)}</span>
        {text.slice(labelEnd)}
      </button>
      {open && <WhyRanked {...source} floor={floor} />}
    </div>
  );
}
