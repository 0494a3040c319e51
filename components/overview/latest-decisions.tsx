import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { FoldedLedger } from "@/components/ledger/folded-ledger";
import { storePath } from "@/components/shell/paths";
import { Card } from "@/components/ui/layout";
import { Empty, Loaded } from "@/components/ui/states";
import { ledgerQuery } from "@/lib/queries/reads";

/** More are read than shown, because a batch of decisions folds into one line. */
const ENTRIES = { read: 100, shown: 5 };

export function LatestDecisions({ store }: { store: string }): ReactNode {
  const ledger = useQuery(ledgerQuery(store, ENTRIES.read));
  return (
    <Card
      title="Latest decisions"
      aside={
        <Link className="link" href={storePath(store, "activity")}>
          The whole ledger
        </Link>
      }
      flush
    >
      <Loaded query={ledger}>
        {({ rows, next_cursor: more }) =>
          rows.length === 0 ? (
            <Empty title="No decisions yet">What stewards decide in Review appears here.</Empty>
          ) : (
            <FoldedLedger store={store} rows={rows} cutShort={more !== null} most={ENTRIES.shown} />
          )
        }
      </Loaded>
    </Card>
  );
}
