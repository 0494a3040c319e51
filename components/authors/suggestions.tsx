import type { ReactNode } from "react";
import { Card, Section } from "@/components/ui/layout";
import type { Calibration } from "@/lib/contract/calibration";
import { CapAdvice } from "./cap-advice";
import { FloorAdvice } from "./floor-advice";
import { Method } from "./method";

type Props = { calibration: Calibration };

export function Suggestions({ calibration }: Props): ReactNode {
  const overconfident = calibration.authors.filter(({ finding }) => finding === "overconfident");
  return (
    <Card title="Suggestions">
      <div className="grid grid-cols-1 gap-4">
        <Section title="Floor">
          <FloorAdvice calibration={calibration} />
        </Section>
        <hr className="-mx-4" />
        <Section title="Caps">
          {overconfident.length === 0 && <p>None: no author with enough reviews is overconfident.</p>}
          {overconfident.map((record) => (
            <CapAdvice key={record.author.id} record={record} />
          ))}
        </Section>
        <hr className="-mx-4" />
        <Method calibration={calibration} />
      </div>
    </Card>
  );
}
