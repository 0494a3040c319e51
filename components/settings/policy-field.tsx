import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import type { Store } from "@/lib/contract/stores";

export type Policy = Store["on_below_floor"];

const EFFECTS: Record<Policy, string> = {
  hold: "It is kept, unseen by agents, for a steward. A missing confidence counts as 0.",
  refuse: "It is counted and never stored. So is a write with no confidence, even at a floor of 0.",
};

type Props = { value: Policy; onChange: (policy: Policy) => void; hint?: string; disabled?: boolean };

export function PolicyField({ value, onChange, hint = EFFECTS[value], disabled }: Props): ReactNode {
  return (
    <Field label="A write below it is" hint={hint}>
      <Select disabled={disabled} value={value} onChange={({ target }) => onChange(target.value as Policy)}>
        <option value="hold">Held for review</option>
        <option value="refuse">Refused</option>
      </Select>
    </Field>
  );
}
