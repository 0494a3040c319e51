import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import type { ExportFormat } from "@/lib/contract/exports";
import { FORMAT_NAMES } from "@/lib/contract/format-names";
import { storeRoute } from "@/lib/queries/api";

const CHOICES: { format: ExportFormat; use: string }[] = [
  { format: "jsonl", use: "For programs" },
  { format: "csv", use: "For spreadsheets" },
];

/** Plain links, so that the browser streams the file to disk and marks one that breaks off as failed. */
export function ExportMenu({ subject }: { subject?: string }): ReactNode {
  const { name } = useStore();
  if (!useMay("govern")) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button size="small">
          <Download />
          {subject === undefined ? "Export store" : "Export"}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" sideOffset={4} collisionPadding={8} className="floating w-64 p-1">
          {CHOICES.map(({ format, use }) => (
            <DropdownMenu.Item key={format} asChild className="menu-item">
              <a download href={storeRoute(name, "/export", { format, subject })}>
                <span className="flex-1">{FORMAT_NAMES[format]}</span>
                <span className="text-xs text-muted">{use}</span>
              </a>
            </DropdownMenu.Item>
          ))}
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          <DropdownMenu.Label className="px-2 py-1 text-xs text-muted">
            Every memory of this {subject === undefined ? "store" : "subject"}, withheld ones too. Decisions
            are not included.
          </DropdownMenu.Label>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
