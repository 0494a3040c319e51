import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { storePath } from "@/components/shell/paths";
import { formatCount, plural } from "@/components/ui/format";
import { calibrationQuery } from "@/lib/queries/reads";

/** How stewards have judged an author so far, as a link to the whole record. */
export function AuthorRecord({ store, authorId }: { store: string; authorId: string }): ReactNode {
  const { data } = useQuery(calibrationQuery(store));
  if (!data) return null;
  const record = data.authors.find(({ author }) => author.id === authorId);
  return (
    <Link href={storePath(store, "authors", { author: authorId })} className="link">
      {record
        ? `${formatCount(record.kept)} of ${plural(record.reviewed, "reviewed claim")} kept`
        : "no claims reviewed yet"}
    </Link>
  );
}
