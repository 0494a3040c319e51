"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Screen } from "@/components/ui/layout";
import { Empty, Loaded } from "@/components/ui/states";
import type { AuthorSummary } from "@/lib/contract/authors";
import type { Calibration } from "@/lib/contract/calibration";
import { authorsQuery, calibrationQuery } from "@/lib/queries/reads";
import { AuthorTable } from "./author-table";
import { AuthorView } from "./author-view";
import { CalibrationPlot } from "./calibration-plot";
import { QuarantineList } from "./quarantine-list";
import { Suggestions } from "./suggestions";

export function AuthorsScreen(): ReactNode {
  const { name: store } = useStore();
  const [chosen] = useQueryState("author");
  const authors = useQuery(authorsQuery(store));
  const calibration = useQuery(calibrationQuery(store));
  const back = chosen && (
    <ButtonLink href={storePath(store, "authors")} variant="ghost">
      <ArrowLeft /> All authors
    </ButtonLink>
  );
  return (
    <Screen title="Authors" lead="Who wrote here, and how much of it stewards kept." actions={back}>
      <Loaded query={authors}>
        {(rows) => (
          <Loaded query={calibration}>
            {(data) => <Content store={store} chosen={chosen} authors={rows} calibration={data} />}
          </Loaded>
        )}
      </Loaded>
    </Screen>
  );
}

type Props = { store: string; chosen: string | null; authors: AuthorSummary[]; calibration: Calibration };

function Content({ store, chosen, authors, calibration }: Props): ReactNode {
  const author = authors.find(({ id }) => id === chosen);
  if (author) return <AuthorView key={author.id} store={store} author={author} calibration={calibration} />;
  if (chosen || authors.length === 0) {
    return (
      <>
        <QuarantineList store={store} authorId={chosen ?? undefined} />
        <Empty title={chosen ? "This author has no memories here" : "No authors yet"}>
          A key or a person is listed while this store has a memory that they wrote.
        </Empty>
      </>
    );
  }
  return (
    <>
      <QuarantineList store={store} />
      <AuthorTable store={store} authors={authors} calibration={calibration} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <CalibrationPlot bands={calibration.bands} floor={calibration.confidence_floor} />
        <Suggestions calibration={calibration} />
      </div>
    </>
  );
}
