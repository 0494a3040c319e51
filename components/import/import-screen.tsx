"use client";

import { type ReactNode, useState } from "react";
import { useStore } from "@/components/shell/current-store";
import { memoriesPath, storePath } from "@/components/shell/paths";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { plural } from "@/components/ui/format";
import { Card, Screen } from "@/components/ui/layout";
import { Meter } from "@/components/ui/meter";
import { ErrorNotice } from "@/components/ui/notice";
import { DropZone } from "./drop-zone";
import { ImportDefaults } from "./import-defaults";
import { Problems, Report } from "./report";
import { type ImportRun, useImport } from "./use-import";

const EXAMPLE = [
  '{"subject": "ana", "body": "Use pnpm, not npm.", "_confidence": 0.9}',
  '{"subject": "ben", "body": "Works nights.", "observed_at": "2025-03-01"}',
].join("\n");

export function ImportScreen(): ReactNode {
  const { name } = useStore();
  const { run, progress } = useImport(name);
  // The defaults have been edited since the dry run, so its counts no longer hold.
  const [edited, setEdited] = useState(false);
  const { variables: current, data: report } = run;

  function start(next: ImportRun): void {
    setEdited(false);
    run.mutate(next);
  }

  return (
    <Screen title="Import" lead="Each line passes the same gate as an agent's write." width="narrow">
      <DropZone
        file={current?.file}
        disabled={run.isPending}
        onFile={(file) => start({ file, defaults: {}, dryRun: true })}
      />
      {!current && <CodeBlock label="One memory a line, with the fields of a write" text={EXAMPLE} />}
      {current && (current.dryRun || run.isError) && (
        <ImportDefaults
          key={JSON.stringify([current.file.name, current.defaults])}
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
          <Card
            title={report.dry_run ? "Dry run" : "Import finished"}
            aside={report.dry_run && (edited ? "Check again to use the new values" : "Nothing is stored yet")}
          >
            <Report report={report} />
            <div className="mt-4 flex flex-wrap justify-end gap-2">
              {report.dry_run ? (
                <Button
                  variant="primary"
                  disabled={edited || report.stored + report.held + report.duplicate === 0}
                  onClick={() => start({ ...current, dryRun: false })}
                >
                  Import {plural(report.stored + report.held + report.duplicate, "line")}
                </Button>
              ) : (
                <>
                  {report.held > 0 && (
                    <ButtonLink href={storePath(name, "review", { queue: "below_floor" })}>
                      Review what was held
                    </ButtonLink>
                  )}
                  <ButtonLink href={storePath(name, "preview")}>Preview a note</ButtonLink>
                  <ButtonLink variant="primary" href={memoriesPath(name)}>
                    See the memories
                  </ButtonLink>
                </>
              )}
            </div>
          </Card>
        )}
      </div>
      {report && report.problems.length > 0 && <Problems report={report} />}
    </Screen>
  );
}
