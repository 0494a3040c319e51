import type { ReactNode } from "react";
import { Field, FractionInput, Select } from "@/components/ui/field";
import { numberOrNull, type Values } from "@/components/ui/form";
import type { Store } from "@/lib/contract/stores";

export type Floor = Pick<Store, "confidence_floor" | "on_below_floor">;

export function readFloor(values: Values): Floor {
  return {
    confidence_floor: numberOrNull(values.confidence_floor),
    on_below_floor: values.on_below_floor === "refuse" ? "refuse" : "hold",
  };
}

export function FloorFields({ initial }: { initial: Floor }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Confidence floor" hint="From 0 to 1, or empty. Agents see nothing below it.">
        <FractionInput
          name="confidence_floor"
          placeholder="No floor"
          defaultValue={initial.confidence_floor ?? ""}
        />
      </Field>
      <Field label="A write below it is" hint="A held write is kept, unseen by agents, for a steward.">
        <Select name="on_below_floor" defaultValue={initial.on_below_floor}>
          <PolicyOptions />
        </Select>
      </Field>
    </div>
  );
}

export function PolicyOptions(): ReactNode {
  return (
    <>
      <option value="hold">Held for review</option>
      <option value="refuse">Refused</option>
    </>
  );
}
