"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { Screen } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { Term } from "@/components/ui/term";
import { QUEUES, type Queue } from "@/lib/queries/reads";
import { QueueView } from "./queue-view";
import { useQueue } from "./use-queue";

const WORDS: Record<Queue, { label: string; about: ReactNode; emptyTitle: string }> = {
  admissions: {
    label: "Admissions",
    about: "A claim reaches every subject's notes once it is admitted.",
    emptyTitle: "No claim awaits admission",
  },
  below_floor: {
    label: "Below the floor",
    about: (
      <>
        The <Term name="floor" /> holds these back, and no steward has assessed them.
      </>
    ),
    emptyTitle: "Nothing below the floor awaits a look",
  },
};

const PARAMETERS = { queue: parseAsStringLiteral(QUEUES).withDefault("admissions"), memory: parseAsString };

export function ReviewScreen(): ReactNode {
  const { name } = useStore();
  const [{ queue }, setParameters] = useQueryStates(PARAMETERS);
  const queues = { admissions: useQueue(name, "admissions"), below_floor: useQueue(name, "below_floor") };
  const { about, emptyTitle } = WORDS[queue];
  return (
    <Screen title="Review" width="full">
      <Tabs
        label="Queues"
        tabs={QUEUES.map((value) => ({ value, label: WORDS[value].label, count: queues[value].data?.total }))}
        value={queue}
        onChange={(next) => setParameters({ queue: next, memory: null })}
        className="flex flex-col"
      >
        <Loaded key={`${name} ${queue}`} query={queues[queue]}>
          {(list) => <QueueView list={list} about={about} emptyTitle={emptyTitle} />}
        </Loaded>
      </Tabs>
    </Screen>
  );
}
