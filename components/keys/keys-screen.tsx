"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMay } from "@/components/shell/session";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { formatFraction } from "@/components/ui/format";
import { Screen } from "@/components/ui/layout";
import { Badge } from "@/components/ui/notice";
import { Empty, Loaded } from "@/components/ui/states";
import { ActionsHeading } from "@/components/ui/table";
import { Term } from "@/components/ui/term";
import type { Key } from "@/lib/contract/keys";
import { may } from "@/lib/domain/roles";
import { keysQuery } from "@/lib/queries/reads";
import { CapDialog, RevokeDialog } from "./key-dialogs";
import { NewKeyDialog } from "./new-key-dialog";

type Open = { dialog: "new" } | { dialog: "cap" | "revoke"; target: Key };

export function KeysScreen(): ReactNode {
  const administers = useMay("administer");
  const keys = useQuery(keysQuery());
  const [open, setOpen] = useState<Open | null>(null);
  const close = (): void => setOpen(null);
  return (
    <Screen
      title="Keys"
      lead="How agents and scripts reach this server."
      actions={
        administers && (
          <Button variant="primary" size="small" onClick={() => setOpen({ dialog: "new" })}>
            <Plus />
            New key
          </Button>
        )
      }
    >
      <div className="rounded-lg border">
        <Loaded query={keys}>
          {(rows) =>
            rows.length === 0 ? (
              <Empty title="No keys yet">
                {administers ? "Make" : "Ask an admin for"} one for each agent, so that every memory names its
                author.
              </Empty>
            ) : (
              <KeyTable rows={rows} onOpen={setOpen} />
            )
          }
        </Loaded>
      </div>
      {open?.dialog === "new" && <NewKeyDialog onClose={close} />}
      {open?.dialog === "cap" && <CapDialog target={open.target} onClose={close} />}
      {open?.dialog === "revoke" && <RevokeDialog target={open.target} onClose={close} />}
    </Screen>
  );
}

function KeyTable({ rows, onOpen }: { rows: Key[]; onOpen: (open: Open) => void }): ReactNode {
  const administers = useMay("administer");
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Name</th>
          <th className="max-lg:hidden">Role</th>
          <th className="max-lg:hidden">Reaches</th>
          <th>
            <Term name="cap">Cap</Term>
          </th>
          <th className="max-lg:hidden">Made</th>
          <ActionsHeading />
        </tr>
      </thead>
      <tbody>
        {rows.map((key) => (
          <tr key={key.id}>
            <td className="wrap-anywhere">
              <span className="mr-1 font-medium">{key.name}</span>{" "}
              <span className="font-mono text-xs whitespace-nowrap text-muted">…{key.hint}</span>
              <p className="text-xs text-muted lg:hidden">
                {key.role} · {describeReach(key)}
              </p>
            </td>
            <td className="max-lg:hidden">
              <Badge tone={key.role === "agent" ? "neutral" : "accent"}>{key.role}</Badge>
            </td>
            <td className="wrap-anywhere text-muted max-lg:hidden">{describeReach(key)}</td>
            <td className="tabular-nums">
              {key.confidence_cap === null ? (
                <span className="text-muted">None</span>
              ) : (
                formatFraction(key.confidence_cap)
              )}
            </td>
            <td className="text-muted max-lg:hidden">
              <Age time={key.created_at} />
            </td>
            <td>
              <div className="flex justify-end gap-1 max-sm:flex-col">
                {may(key.role, "write") && (
                  <Button
                    variant="ghost"
                    size="small"
                    aria-label={`Set cap: ${key.name}`}
                    onClick={() => onOpen({ dialog: "cap", target: key })}
                  >
                    Set cap
                  </Button>
                )}
                {administers && (
                  <Button
                    variant="ghost"
                    size="small"
                    aria-label={`Revoke: ${key.name}`}
                    onClick={() => onOpen({ dialog: "revoke", target: key })}
                  >
                    Revoke
                  </Button>
                )}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function describeReach({ store, subject }: Key): string {
  const stores = store ?? "every store";
  return subject === null ? stores : `${subject} in ${stores}`;
}
