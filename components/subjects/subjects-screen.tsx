"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Screen } from "@/components/ui/layout";
import { SubjectFinder } from "./subject-finder";
import { SubjectView } from "./subject-view";

export function SubjectsScreen(): ReactNode {
  const [subject] = useQueryState("subject");
  return (
    <Screen title="Subjects" lead="The end users that this store remembers.">
      {subject ? <SubjectView key={subject} subject={subject} /> : <SubjectFinder />}
    </Screen>
  );
}
