import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { formatTime } from "@/components/ui/format";
import { Card } from "@/components/ui/layout";
import { ErrorNotice } from "@/components/ui/notice";
import { liftQuarantineAction } from "@/lib/actions/quarantines";
import { quarantinesQuery } from "@/lib/queries/reads";
import { useAction } from "@/lib/queries/use-action";

/** Those of the whole store, or of one author. */
export function QuarantineList({ store, authorId }: { store: string; authorId?: string }): ReactNode {
  const governs = useMay("govern");
  const { data = [], error } = useQuery(quarantinesQuery(store));
  const lifting = useAction(
    (id: string) => liftQuarantineAction(store, id),
    () => toast("Quarantine lifted"),
  );
  const shown = data.filter((each) => !authorId || each.author_id === authorId);
  if (shown.length === 0) return <ErrorNotice error={error} />;
  return (
    <Card title="Quarantines in force">
      <ul className="grid grid-cols-1 gap-3">
        {shown.map(({ id, author, since, reason, created_by, created_at }) => (
          <li key={id} className="flex items-start justify-between gap-3">
            <div className="min-w-0 wrap-anywhere">
              <p>
                All that{" "}
                <Link href={storePath(store, "authors", { author: author.id })} className="link font-medium">
                  {author.name}
                </Link>{" "}
                wrote {since && `since ${formatTime(since)} `}is withheld, with all that it writes next.
              </p>
              <p className="text-muted">
                {created_by.name}, <Age time={created_at} />
                {reason && `: ${reason}`}
              </p>
            </div>
            {governs && id && (
              <Button
                size="small"
                aria-label={`Lift the quarantine of ${author.name}`}
                disabled={lifting.isPending}
                onClick={() => lifting.mutate(id)}
              >
                Lift
              </Button>
            )}
          </li>
        ))}
      </ul>
      <ErrorNotice error={lifting.error} />
    </Card>
  );
}
