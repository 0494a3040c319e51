"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { memoriesPath, storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { formatCount, formatFraction } from "@/components/ui/format";
import { Screen } from "@/components/ui/layout";
import { Empty, Loaded } from "@/components/ui/states";
import { ActionsHeading } from "@/components/ui/table";
import { Term } from "@/components/ui/term";
import type { Store } from "@/lib/contract/stores";
import { censusQuery, storesQuery } from "@/lib/queries/reads";
import { DeleteStoreDialog, NewStoreDialog } from "./store-dialogs";

const COUNTS = [
  { view: "served", label: "Served", className: "text-right" },
  { view: "below_floor", label: "Below the floor", className: "text-right max-lg:hidden" },
  { view: "candidates", label: "Awaiting admission", className: "text-right max-lg:hidden" },
] as const;

export function StoresScreen(): ReactNode {
  const administers = useMay("administer");
  const stores = useQuery(storesQuery());
  const [creating, setCreating] = useState(false);
  const [deleting, setDeleting] = useState<string | null>(null);
  return (
    <Screen
      title="Stores"
      lead="Each has its own memories, floor and ledger."
      actions={
        administers && (
          <Button variant="primary" size="small" onClick={() => setCreating(true)}>
            <Plus />
            New store
          </Button>
        )
      }
    >
      <div className="rounded-lg border">
        <Loaded query={stores}>
          {(rows) =>
            rows.length === 0 ? (
              <Empty title="No stores yet">
                {administers ? "Create" : "Ask an admin to create"} one for each product or team.
              </Empty>
            ) : (
              <table className="data-table">
                <thead>
                  <tr>
                    <th>Name</th>
                    <th>
                      <Term name="floor">Floor</Term>
                    </th>
                    {COUNTS.map(({ view, label, className }) => (
                      <th key={view} className={className}>
                        {label}
                      </th>
                    ))}
                    {administers && <ActionsHeading />}
                  </tr>
                </thead>
                <tbody>
                  {rows.map((store) => (
                    <StoreRow
                      key={store.name}
                      store={store}
                      onDelete={administers ? setDeleting : undefined}
                    />
                  ))}
                </tbody>
              </table>
            )
          }
        </Loaded>
      </div>
      {creating && <NewStoreDialog onClose={() => setCreating(false)} />}
      {deleting && <DeleteStoreDialog store={deleting} onClose={() => setDeleting(null)} />}
    </Screen>
  );
}

function StoreRow({ store, onDelete }: { store: Store; onDelete?: (name: string) => void }): ReactNode {
  const { name, confidence_floor: floor } = store;
  const census = useQuery({ ...censusQuery(name), refetchInterval: false }).data;
  return (
    <tr>
      <td className="font-medium wrap-anywhere">
        <Link className="link" href={storePath(name)} prefetch={false}>
          {name}
        </Link>
      </td>
      <td className="whitespace-nowrap text-muted tabular-nums">
        {floor === null ? "None" : `${formatFraction(floor)} · ${store.on_below_floor}`}
      </td>
      {COUNTS.map(({ view, className }) => (
        <td key={view} className={className}>
          {census && (
            <Link className="link tabular-nums" href={memoriesPath(name, { view })} prefetch={false}>
              {formatCount(census[view])}
            </Link>
          )}
        </td>
      ))}
      {onDelete && (
        <td>
          <Button variant="ghost" size="icon" aria-label={`Delete ${name}`} onClick={() => onDelete(name)}>
            <Trash2 />
          </Button>
        </td>
      )}
    </tr>
  );
}
