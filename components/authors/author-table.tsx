import Link from "next/link";
import type { ReactNode } from "react";
import { memoriesPath, storePath } from "@/components/shell/paths";
import { Age } from "@/components/ui/age";
import { formatCount, formatFraction } from "@/components/ui/format";
import { Badge } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { AuthorSummary } from "@/lib/contract/authors";
import type { Calibration } from "@/lib/contract/calibration";
import { keptOf } from "./shares";

type Props = { store: string; authors: AuthorSummary[]; calibration: Calibration };

export function AuthorTable({ store, authors, calibration }: Props): ReactNode {
  const findings = new Map(calibration.authors.map(({ author, finding }) => [author.id, finding]));
  return (
    <div className="rounded-lg border">
      <Table
        label="Authors"
        head={["Author", "Memories", "Kept on review", "Cap", "Last write"].map((name) => (
          <th key={name}>{name}</th>
        ))}
      >
        {authors
          .toSorted((a, b) => b.memories - a.memories)
          .map((author) => (
            <tr key={author.id} className="whitespace-nowrap tabular-nums">
              <td>
                <div className="flex items-center gap-x-2 max-sm:flex-wrap">
                  <Link
                    href={storePath(store, "authors", { author: author.id })}
                    className="link max-w-56 truncate font-medium"
                  >
                    {author.name}
                  </Link>
                  <span className="text-xs text-muted">{author.kind}</span>
                  {author.quarantined && <Badge tone="bad">quarantined</Badge>}
                  {findings.get(author.id) === "overconfident" && <Badge tone="warn">overconfident</Badge>}
                </div>
              </td>
              <td>
                <Link href={memoriesPath(store, { view: "all", author_id: author.id })} className="link">
                  {formatCount(author.memories)}
                </Link>
              </td>
              <td>
                {findings.has(author.id) ? keptOf(author) : <span className="text-muted">no reviews</span>}
              </td>
              <td>
                {author.confidence_cap === null ? (
                  <span className="text-muted">none</span>
                ) : (
                  formatFraction(author.confidence_cap)
                )}
              </td>
              <td className="text-muted">
                <Age time={author.last_written_at} />
              </td>
            </tr>
          ))}
      </Table>
    </div>
  );
}
