import type { ReactNode } from "react";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import type { Template } from "@/lib/contract/templates";
import { Examples } from "./examples";

type Props = { templates: Template[]; onMakeRule: (from: Template) => void };

export function TemplateList({ templates, onMakeRule }: Props): ReactNode {
  const governs = useMay("govern");
  return (
    <ul>
      {templates.map((each) => (
        <li
          key={each.template + each.examples[0]}
          className="grid grid-cols-1 items-start gap-x-4 gap-y-2 border-t px-4 py-3 sm:grid-cols-[minmax(0,1fr)_auto]"
        >
          <div className="grid grid-cols-1 gap-1.5">
            <p className="font-mono text-xs leading-5 font-medium wrap-anywhere">{each.template}</p>
            <Examples bodies={each.examples} />
          </div>
          <div className="flex items-center justify-between gap-4">
            <span className="tabular-nums">{plural(each.count, "memory", "memories")}</span>
            {governs && (
              <Button
                size="small"
                aria-label={`Make a rule: ${each.template}`}
                onClick={() => onMakeRule(each)}
              >
                Make a rule
              </Button>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
