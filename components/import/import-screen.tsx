"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { ExportMenu } from "@/components/export/export-menu";
import { useStore } from "@/components/shell/current-store";
import { plural } from "@/components/ui/format";
import { Screen } from "@/components/ui/layout";
import { Meter } from "@/components/ui/meter";
import { ErrorNotice } from "@/components/ui/notice";
import { Tabs } from "@/components/ui/tabs";
import { DropZone } from "./drop-zone";
import { FormatList } from "./format-list";
import { ImportDefaults } from "./import-defaults";
import { Outcome } from "./outcome";
import { PasteForm } from "./paste-form";
import { Problems } from "./report";
import { type ImportRun, useImport } from "./use-import";

const SOURCE = parseAsStringLiteral(["file", "text"]).withDefault("file");

export function ImportScreen(): ReactNode {
  const { name } = useStore();
  const { run, progress } = useImport(name);
  const [source, setSource] = useQueryState("from", SOURCE);
  // The settings have been edited since the dry run, so its counts no longer hold.
  const [edited, setEdited] = useState(false);
  const { variables: current, data: report } = run;

  function start(next: ImportRun): void {
    setEdited(false);
    run.mutate(next);
  }

  const check = (file: File): void => start({ file, defaults: {}, dryRun: true });

  return (
    <Screen
      title="Import and export"
      lead="Each imported memory passes the same gate as an agent's write."
      actions={<ExportMenu />}
      width="narrow"
    >
      <Tabs
        label="What to import"
        tabs={[
          { value: "file", label: "Import a file" },
          { value: "text", label: "Paste text" },
        ]}
        value={source}
        onChange={(next) => {
          if (run.isPending) return;
          run.reset();
          setSource(next);
        }}
        className="pt-4"
      >
        {source === "file" ? (
          <DropZone file={current?.file} disabled={run.isPending} onFile={check} />
        ) : (
          <PasteForm disabled={run.isPending} onEdit={run.reset} onFile={check} />
        )}
      </Tabs>
      {!current && <FormatList />}
      {current && (current.dryRun || run.isError) && (
        <ImportDefaults
          key={run.submittedAt}
          defaults={current.defaults}
          report={report}
          disabled={run.isPending}
          onEdit={() => setEdited(true)}
          onCheck={(defaults) => start({ file: current.file, defaults, dryRun: true })}
        />
      )}
      {current && run.isPending && (
        <Meter
          role="progressbar"
          label={current.dryRun ? "Checking" : "Importing"}
          value={Math.min(progress.bytes, current.file.size)}
          max={current.file.size}
          text={plural(progress.lines, "line")}
        />
      )}
      <ErrorNotice error={run.error} />
      <div aria-live="polite" className="empty:hidden">
        {current && report && (
          <Outcome report={report} stale={edited} onImport={() => start({ ...current, dryRun: false })} />
        )}
      </div>
      {report && report.problems.length > 0 && <Problems report={report} />}
    </Screen>
  );
}
