import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useMemo } from "react";
import { summarise } from "@/components/memory/summary";
import { useDesk } from "@/components/memory/use-decisions";
import { ReasonBadges } from "@/components/memory/withheld";
import { memoriesPath } from "@/components/shell/paths";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/layout";
import { Badge } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { Memory } from "@/lib/contract/memories";
import { relatedQuery } from "@/lib/queries/reads";
import { KeyButton } from "./key-button";
import { type Piece, wordDifference } from "./word-difference";

type Props = { memory: Memory; onRetire?: (old: Memory) => void };

export function RelatedMemories({ memory, onRetire }: Props): ReactNode {
  const query = useQuery(relatedQuery(memory.store, memory.id));
  const { marks } = useDesk();
  const standing = ({ id, revision }: Memory): boolean => revision >= (marks.get(id)?.hiddenBelow ?? 0);
  return (
    <Loaded query={query}>
      {({ similar, before, after }) => (
        <>
          {before.length + after.length > 0 && (
            <Session memory={memory} rows={[...before, memory, ...after]} />
          )}
          <Section title="Similar, and served now">
            {!similar.some(standing) && <p className="text-muted">Nothing that is served resembles this.</p>}
            <ul aria-label="Similar" className="grid grid-cols-1 gap-2 empty:hidden">
              {similar.filter(standing).map((old, at) => (
                <Similar key={old.id} memory={memory} old={old} best={at === 0} onRetire={onRetire} />
              ))}
            </ul>
          </Section>
        </>
      )}
    </Loaded>
  );
}

const RETIRE = "Admit and retire the old one";

function Similar({ memory, old, best, onRetire }: Props & { old: Memory; best: boolean }): ReactNode {
  const difference = useMemo(() => wordDifference(old.body, memory.body), [old.body, memory.body]);
  const corrected = memory.supersedes === old.id;
  const retire =
    onRetire && difference.close && !corrected && old.bucket === "system" ? () => onRetire(old) : undefined;
  return (
    <li className="grid grid-cols-1 gap-2 rounded-md border p-3">
      {difference.close ? (
        <dl className="grid grid-cols-[3rem_minmax(0,1fr)] gap-x-2 gap-y-1">
          <Marked name="Served" pieces={difference.old} className="bg-bad-soft text-bad" />
          <Marked name="This" pieces={difference.next} className="bg-good-soft text-good" />
        </dl>
      ) : (
        <p className="verbatim">{summarise(old.body, 400)}</p>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2 text-xs text-muted">
        <span className="wrap-anywhere">
          {old.author.name} · <Age time={old.observed_at} /> ·{" "}
          <Link className="link" prefetch={false} href={memoriesPath(old.store, { memory: old.id })}>
            Open
          </Link>
        </span>
        {corrected && <Badge tone="accent">The version that this corrects</Badge>}
        {retire &&
          (best ? (
            <KeyButton hotkey="T" size="small" act={retire}>
              {RETIRE}
            </KeyButton>
          ) : (
            <Button size="small" variant="ghost" onClick={retire}>
              {RETIRE}
            </Button>
          ))}
      </div>
    </li>
  );
}

function Marked({
  name,
  pieces,
  className,
}: {
  name: string;
  pieces: Piece[];
  className: string;
}): ReactNode {
  return (
    <>
      <dt className="text-xs leading-5 text-muted">{name}</dt>
      <dd className="verbatim">
        {pieces.map(({ text, differs, at }) => (
          <span key={at}>
            {differs ? text.match(/^\s*/)?.[0] : text}
            {differs && (
              <mark className={clsx("rounded-xs px-0.5 font-semibold", className)}>{text.trimStart()}</mark>
            )}
          </span>
        ))}
      </dd>
    </>
  );
}

function Session({ memory, rows }: { memory: Memory; rows: Memory[] }): ReactNode {
  return (
    <Section title="Around it in its session">
      <ol aria-label="Session" className="grid grid-cols-1">
        {rows.map((row) => (
          <li
            key={row.id}
            aria-current={row.id === memory.id}
            className="flex items-start justify-between gap-3 border-l-2 py-1 pl-3 text-muted aria-[current=true]:border-accent aria-[current=true]:font-medium aria-[current=true]:text-ink"
          >
            <span className="verbatim min-w-0">{summarise(row.body)}</span>
            {row.id !== memory.id && <ReasonBadges reasons={row.withheld} />}
          </li>
        ))}
      </ol>
    </Section>
  );
}
