"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { Screen } from "@/components/ui/layout";
import { Badge } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { ActionsHeading } from "@/components/ui/table";
import type { Person } from "@/lib/contract/people";
import { peopleQuery } from "@/lib/queries/reads";
import { InviteDialog, ResetDialog } from "./link-dialogs";
import { PendingInvitations } from "./pending-invitations";
import { RemoveDialog, RoleDialog } from "./person-dialogs";

const LABELS = { role: "Change role", reset: "Reset password", remove: "Remove" };

type PersonDialog = keyof typeof LABELS;
type Open = { dialog: "invite" } | { dialog: PersonDialog; person: Person };

export function PeopleScreen({ ownId }: { ownId: string }): ReactNode {
  const people = useQuery(peopleQuery());
  const [open, setOpen] = useState<Open | null>(null);
  const close = (): void => setOpen(null);
  return (
    <Screen
      title="People"
      lead="Who can sign in to this dashboard."
      actions={
        <Button variant="primary" size="small" onClick={() => setOpen({ dialog: "invite" })}>
          <Plus />
          Invite
        </Button>
      }
    >
      <div className="grid grid-cols-1 gap-4">
        <div className="rounded-lg border">
          <Loaded query={people}>
            {(rows) => <PeopleTable rows={rows} ownId={ownId} onOpen={setOpen} />}
          </Loaded>
        </div>
        <PendingInvitations />
      </div>
      {open?.dialog === "invite" && <InviteDialog onClose={close} />}
      {open?.dialog === "reset" && <ResetDialog person={open.person} onClose={close} />}
      {open?.dialog === "role" && (
        <RoleDialog person={open.person} isOwn={open.person.id === ownId} onClose={close} />
      )}
      {open?.dialog === "remove" && (
        <RemoveDialog person={open.person} isOwn={open.person.id === ownId} onClose={close} />
      )}
    </Screen>
  );
}

type TableProps = { rows: Person[]; ownId: string; onOpen: (open: Open) => void };

function PeopleTable({ rows, ownId, onOpen }: TableProps): ReactNode {
  const hasOtherAdmin = rows.some(({ id, role }) => role === "admin" && id !== ownId);
  // Resetting one's own password would sign the page out before it showed the link.
  const offered = ({ id }: Person): PersonDialog[] => {
    if (id !== ownId) return ["reset", "role", "remove"];
    return hasOtherAdmin ? ["role", "remove"] : [];
  };
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Name</th>
          <th>Role</th>
          <th className="max-lg:hidden">Joined</th>
          <ActionsHeading />
        </tr>
      </thead>
      <tbody>
        {rows.map((person) => (
          <tr key={person.id}>
            <td className="wrap-anywhere">
              <span className="font-medium">{person.name}</span>
              {person.id === ownId && <span className="text-muted"> (you)</span>}
              <p className="text-xs text-muted">{person.email}</p>
            </td>
            <td>
              <Badge tone={person.role === "admin" ? "accent" : "neutral"}>{person.role}</Badge>
            </td>
            <td className="text-muted max-lg:hidden">
              <Age time={person.created_at} />
            </td>
            <td>
              <div className="flex items-end justify-end gap-1 max-lg:flex-col">
                {offered(person).map((dialog) => (
                  <Button
                    key={dialog}
                    variant="ghost"
                    size="small"
                    aria-label={`${LABELS[dialog]}: ${person.name}`}
                    onClick={() => onOpen({ dialog, person })}
                  >
                    {LABELS[dialog]}
                  </Button>
                ))}
                {offered(person).length === 0 && (
                  <span className="px-2 text-xs whitespace-nowrap text-muted">The only admin</span>
                )}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
