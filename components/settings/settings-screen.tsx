"use client";

import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { Field, Input } from "@/components/ui/field";
import { Card, Screen } from "@/components/ui/layout";
import { FloorForm } from "./floor-form";
import { Refusals } from "./refusals";
import { SettingsForm } from "./settings-form";

const BOUNDS = [
  { name: "max_entries", label: "Entries", hint: "The most memories in a note." },
  { name: "max_characters", label: "Characters", hint: "The longest that a note can be." },
  { name: "max_system_entries", label: "System claims", hint: "The most among those entries." },
] as const;

export function SettingsScreen(): ReactNode {
  const store = useStore();
  // As keys, these start a form afresh when its settings are saved, here or by someone else.
  const floor = [store.confidence_floor, store.on_below_floor].join();
  const bounds = BOUNDS.map(({ name }) => store[name]).join();
  return (
    <Screen title="Store settings" width="narrow">
      <Card title="Floor">
        <FloorForm key={floor} />
      </Card>
      <Card title="Note bounds" aside="A request may lower these, never raise them">
        <SettingsForm
          key={bounds}
          name="the bounds"
          read={(values) => Object.fromEntries(BOUNDS.map(({ name }) => [name, Number(values[name])]))}
        >
          <div className="grid gap-4 sm:grid-cols-3">
            {BOUNDS.map(({ name, label, hint }) => (
              <Field key={name} label={label} hint={hint}>
                <Input name={name} type="number" required defaultValue={store[name]} />
              </Field>
            ))}
          </div>
        </SettingsForm>
      </Card>
      <Card id="refusals" title="Refused writes" flush>
        <Refusals store={store.name} />
      </Card>
    </Screen>
  );
}
