"use client";

import { useQuery } from "@tanstack/react-query";
import { PenLine } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { AwaitingAgents } from "@/components/connect/awaiting-agents";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Screen } from "@/components/ui/layout";
import { Block, Empty, Loaded } from "@/components/ui/states";
import type { AuthorSummary } from "@/lib/contract/authors";
import type { Calibration } from "@/lib/contract/calibration";
import { authorsQuery, calibrationQuery, quarantinesQuery } from "@/lib/queries/reads";
import { AuthorTable } from "./author-table";
import { AuthorView } from "./author-view";
import { CalibrationPlot } from "./calibration-plot";
import { QuarantineList } from "./quarantine-list";
import { Suggestions } from "./suggestions";

const LOADING = <Block className="h-80" />;

export function AuthorsScreen(): ReactNode {
  const { name: store } = useStore();
  const [chosen] = useQueryState("author");
  const authors = useQuery(authorsQuery(store));
  const calibration = useQuery(calibrationQuery(store));
  // Their list comes first on the page, so arriving late it would push the rest down.
  const quarantines = useQuery(quarantinesQuery(store));
  return (
    <Screen title="Authors" lead="Who wrote here, and how much of it stewards kept.">
      <Loaded query={authors} placeholder={LOADING}>
        {(rows) => (
          <Loaded query={calibration} placeholder={LOADING}>
            {(data) =>
              quarantines.isFetched ? (
                <Content store={store} chosen={chosen} authors={rows} calibration={data} />
              ) : (
                LOADING
              )
            }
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
        {chosen ? (
          <Empty
            title="This author has no memories here"
            action={<ButtonLink href={storePath(store, "authors")}>All authors</ButtonLink>}
          >
            A key or a person is listed while this store has a memory that they wrote.
          </Empty>
        ) : (
          <AwaitingAgents title="No authors yet" icon={PenLine}>
            A key or a person appears with its first write.
          </AwaitingAgents>
        )}
      </>
    );
  }
  return (
    <>
      <QuarantineList store={store} />
      <AuthorTable store={store} authors={authors} calibration={calibration} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Suggestions calibration={calibration} />
        <CalibrationPlot bands={calibration.bands} floor={calibration.confidence_floor} />
      </div>
    </>
  );
}
