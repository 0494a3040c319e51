import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Values } from "@/components/ui/form";
import { CredenceError } from "@/lib/contract/errors";
import type { ImportProgress, ImportReport } from "@/lib/contract/imports";
import { LIMITS } from "@/lib/contract/limits";
import { importFile } from "@/lib/queries/import-file";

export type ImportRun = { file: File; defaults: Values; dryRun: boolean };

const NOT_STARTED: ImportProgress = { bytes: 0, lines: 0 };

type Import = { run: UseMutationResult<ImportReport, Error, ImportRun>; progress: ImportProgress };

export function useImport(store: string): Import {
  const client = useQueryClient();
  const [progress, setProgress] = useState(NOT_STARTED);
  const run = useMutation({
    mutationFn: ({ file, defaults, dryRun }: ImportRun) => {
      if (file.size > LIMITS.importBytes) {
        const limit = `${LIMITS.importBytes / 1024 ** 2} MB`;
        throw new CredenceError("too_large", `This file is over ${limit}. Split it and import each part.`);
      }
      setProgress(NOT_STARTED);
      return importFile(store, file, { ...defaults, dry_run: dryRun }, setProgress);
    },
    // An import that was cut off has stored rows too.
    onSettled: () => client.invalidateQueries(),
  });

  const storing = run.isPending && !run.variables.dryRun;
  useEffect(() => {
    if (!storing) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [storing]);

  return { run, progress };
}
