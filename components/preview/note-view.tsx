import { Fragment, type ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { formatCount, formatFraction, plural } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Empty } from "@/components/ui/states";
import { Term } from "@/components/ui/term";
import type { Recalled } from "@/lib/contract/recall";
import { countCharacters } from "@/lib/domain/characters";

export function NoteView({ answer }: { answer: Recalled }): ReactNode {
  const { note, rows, bounds, dropped, confidence_floor: floor } = answer;
  const characters = rows.reduce((sum, { body }) => sum + countCharacters(body), 0);
  const meter = (label: string, value: number, max: number): ReactNode => (
    <Meter label={label} value={value} max={max} text={`${formatCount(value)} of ${formatCount(max)}`} />
  );
  return (
    <div className="grid grid-cols-1 gap-4">
      {note === null ? (
        <div className="rounded-md border border-dashed border-edge">
          <Empty title="No note">{whyNoNote(answer)} The turn goes on as if there were no memory.</Empty>
        </div>
      ) : (
        <CodeBlock label="The note, as the model gets it" text={note}>
          <Lines note={note} />
        </CodeBlock>
      )}
      <div className="grid grid-cols-2 gap-6">
        {meter("Entries", rows.length, bounds.max_entries)}
        {meter("Characters", characters, bounds.max_characters)}
      </div>
      <p role="status" className="text-xs text-muted tabular-nums">
        {formatCount(rows.length)} attached · {formatCount(dropped)} did not fit ·{" "}
        {floor === null ? "no" : `${formatCount(answer.below_floor_filtered)} below the`}{" "}
        <Term name="floor" />
        {floor !== null && ` of ${formatFraction(floor)}`} · <Term name="untrusted" />
      </p>
    </div>
  );
}

/** Only the look changes: a hanging indent shows where a line starts, and the text stays the note's own. */
function Lines({ note }: { note: string }): ReactNode {
  return note.split("\n").map((line, index) => {
    const labelEnd = line.indexOf("]") + 1;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: two lines of a note may be the same.
      <Fragment key={index}>
        {index > 0 && "\n"}
        <span className="inline-block w-full py-0.5 pl-4 -indent-4 align-top">
          <span className="text-muted">{line.slice(0, labelEnd)}</span>
          {line.slice(labelEnd)}
        </span>
      </Fragment>
    );
  });
}

function whyNoNote({ below_floor_filtered: filtered, confidence_floor: floor, dropped }: Recalled): string {
  const matches = (count: number): string => plural(count, "matching memory", "matching memories");
  const causes = [
    floor !== null && filtered > 0 && `The floor of ${formatFraction(floor)} filtered ${matches(filtered)}.`,
    dropped > 0 && `${matches(dropped)} did not fit the note's bounds.`,
  ];
  return (
    causes.filter(Boolean).join(" ") ||
    "Nothing that may be served matches. Try another subject or other words."
  );
}
