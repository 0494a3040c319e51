import type { ReactNode } from "react";
import { PERSON_ROLES, type PersonRole } from "@/lib/domain/roles";
import { ROLE_HINTS } from "./role-hints";

type Props = { role: PersonRole; onChange: (role: PersonRole) => void };

export function RoleChoice({ role, onChange }: Props): ReactNode {
  return (
    <fieldset className="grid gap-1.5">
      <legend className="mb-1.5 text-xs font-medium">Role</legend>
      {PERSON_ROLES.map((choice) => (
        <label
          key={choice}
          className="flex cursor-pointer items-center gap-3 rounded-md border px-3 py-2 hover:bg-subtle has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="role"
            className="size-3.5 shrink-0"
            checked={choice === role}
            onChange={() => onChange(choice)}
          />
          <span>
            <span className="font-medium capitalize">{choice}</span>{" "}
            <span className="block text-xs text-muted">{ROLE_HINTS[choice]}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
