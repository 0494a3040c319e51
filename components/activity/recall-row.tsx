import Link from "next/link";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { Age } from "@/components/ui/age";
import { formatCount } from "@/components/ui/format";
import type { LoggedRecall } from "@/lib/contract/recalls";
import { excerpt } from "@/lib/domain/characters";

const LONGEST_TURN = 160;

function describeCounts({ memory_ids, dropped, below_floor_filtered: filtered }: LoggedRecall): string {
  const counts = [
    memory_ids.length === 0 ? "no note" : `${formatCount(memory_ids.length)} attached`,
    dropped > 0 && `${formatCount(dropped)} did not fit`,
    filtered > 0 && `${formatCount(filtered)} below the floor`,
  ];
  return counts.filter(Boolean).join(" · ");
}

/** A logged recall in a list. It opens in the preview. */
export function RecallRow({ recall }: { recall: LoggedRecall }): ReactNode {
  const { id, author, subject, query } = recall;
  return (
    <Link
      href={storePath(useStore().name, "preview", { recall: id })}
      prefetch={false}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-3 px-4 py-2 -outline-offset-2 wrap-anywhere hover:bg-subtle"
    >
      <span>
        <span className="mr-1 font-medium">{subject ?? "No subject"}</span>{" "}
        {query ? `“${excerpt(query, LONGEST_TURN)}”` : <span className="text-muted">with no turn</span>}
      </span>
      <span className="text-xs text-muted">
        <Age time={recall.created_at} />
      </span>
      <span className="col-span-full text-xs text-muted tabular-nums">
        {author.name} · {describeCounts(recall)}
      </span>
    </Link>
  );
}
