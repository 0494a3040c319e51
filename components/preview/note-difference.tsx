import clsx from "clsx";
import type { ReactNode } from "react";
import { REASONS } from "@/components/memory/withheld";
import { formatCount, plural } from "@/components/ui/format";
import type { Previewed } from "@/lib/contract/recall";
import { NoteLineView } from "./note-line-view";
import { type ChangedLine, noteDifference, noteLines } from "./note-lines";
import { NoteMeters } from "./note-view";

const CHANGES = {
  added: { mark: "+", label: "Added", look: "bg-good-soft", ink: "text-good" },
  removed: { mark: "−", label: "Removed", look: "bg-bad-soft", ink: "text-bad" },
  kept: { mark: "", label: "Kept", look: "", ink: "" },
};

type Props = { real: Previewed; supposed: Previewed; admitted: string[] };

export function NoteDifference({ real, supposed, admitted }: Props): ReactNode {
  const lines = noteDifference(noteLines(real), noteLines(supposed));
  const count = (change: ChangedLine["change"]): number =>
    lines.filter((line) => line.source && line.change === change).length;
  const stillOut = supposed.explanation.left_out.filter(({ id }) => admitted.includes(id));
  return (
    <>
      <NoteMeters answer={supposed} />
      <p role="status" className="text-xs tabular-nums">
        {count("added") + count("removed") === 0
          ? "The same memories would be attached."
          : `${plural(count("added"), "line")} added, ${formatCount(count("removed"))} removed.`}
        {supposed.note === null && " There would be no note."}
        {stillOut.map(({ id, reason }) => (
          <span key={id} className="block text-warn">
            Even if admitted, a claim would be left out: {REASONS[reason].label.toLowerCase()}.
          </span>
        ))}
      </p>
      <ul className="overflow-hidden rounded-md border bg-subtle font-mono text-xs leading-5 empty:hidden">
        {lines.map((line) => {
          const { mark, label, look, ink } = CHANGES[line.change];
          const floor = (line.change === "removed" ? real : supposed).confidence_floor;
          return (
            <li key={line.key} className={clsx("grid grid-cols-[1rem_minmax(0,1fr)] px-2 py-0.5", look)}>
              <span role="img" aria-label={label} className={clsx("py-0.5 text-center font-bold", ink)}>
                {mark}
              </span>
              <NoteLineView line={line} floor={floor} supposed />
            </li>
          );
        })}
      </ul>
    </>
  );
}
