import { keepPreviousData, type QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { memoriesPath } from "@/components/shell/paths";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select } from "@/components/ui/field";
import { Form, Submit, type Values } from "@/components/ui/form";
import { countMemories } from "@/components/ui/format";
import { Message } from "@/components/ui/message";
import { Loaded } from "@/components/ui/states";
import { liftQuarantineAction, quarantineAction } from "@/lib/actions/quarantines";
import type { Author } from "@/lib/contract/fields";
import { quarantineImpactQuery } from "@/lib/queries/reads";
import { unwrap, useAction } from "@/lib/queries/use-action";
import { ImpactView } from "./impact-view";

const HOUR = 3_600_000;
const HOURS_AGO: Record<string, number> = { "An hour ago": 1, "A day ago": 24, "A week ago": 168 };
const EVER = "Its first write";
const CHOSEN = "A time that I choose";
const TOAST_LASTS = 15_000;

/** Null covers everything, and undefined is a time that has not been typed in full. */
function sinceOf(period: string, typed: string, now: number): string | null | undefined {
  if (period === EVER) return null;
  const hours = HOURS_AGO[period];
  const time = new Date(hours ? now - hours * HOUR : typed);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** No hook, because the toast that offers it outlives the dialog. */
async function lift(client: QueryClient, store: string, id: string): Promise<void> {
  try {
    await unwrap(liftQuarantineAction(store, id));
    toast("Quarantine lifted");
  } catch (error) {
    const description = error instanceof Error && <Message text={error.message} />;
    toast.error("Not lifted", { description, duration: TOAST_LASTS });
  }
  await client.invalidateQueries();
}

type Props = { store: string; author: Pick<Author, "id" | "name">; onClose: () => void };

export function QuarantineDialog({ store, author, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const [now] = useState(Date.now);
  const [period, setPeriod] = useState(EVER);
  const [typed, setTyped] = useState("");
  const since = sinceOf(period, typed, now);
  const dryRun = useQuery({
    ...quarantineImpactQuery(store, { author_id: author.id, since }),
    enabled: since !== undefined,
    placeholderData: keepPreviousData,
  });
  const acting = useAction(
    ({ reason }: Values) =>
      quarantineAction(store, { author_id: author.id, since, reason: reason?.trim() || null }),
    ({ quarantine: { id }, impact }) => {
      toast(`Quarantined ${author.name}`, {
        description: `${countMemories(impact.memories)} withheld, and whatever it writes next.`,
        duration: TOAST_LASTS,
        action: id !== null && { label: "Lift", onClick: () => lift(client, store, id) },
      });
      onClose();
    },
  );
  const covered = memoriesPath(store, { view: "all", author_id: author.id, written_since: since });
  const impactSeen = since !== undefined && dryRun.isSuccess && !dryRun.isPlaceholderData;

  return (
    <Dialog title={`Quarantine ${author.name}?`} onClose={onClose}>
      <Form onSubmit={(values) => acting.mutate(values)}>
        <p className="text-muted">
          What it wrote in this store is withheld, later writes too, and its challenges suspend nothing.
          Nothing is deleted, and you can lift the quarantine in one step.
        </p>
        <section aria-label="Impact" className="min-w-0 rounded-md border bg-subtle">
          {since === undefined ? (
            <p className="p-3 text-muted">Choose a time to see what it covers.</p>
          ) : (
            <Loaded query={dryRun}>{({ impact }) => <ImpactView impact={impact} covered={covered} />}</Loaded>
          )}
        </section>
        <div className="grid gap-4 sm:grid-flow-col sm:auto-cols-fr">
          <Field label="Since">
            <Select value={period} onChange={(event) => setPeriod(event.target.value)}>
              <Options values={[EVER, ...Object.keys(HOURS_AGO), CHOSEN]} />
            </Select>
          </Field>
          {period === CHOSEN && (
            <Field label="Your local time">
              <Input type="datetime-local" value={typed} onChange={(event) => setTyped(event.target.value)} />
            </Field>
          )}
        </div>
        <Field label="Reason (optional)">
          <Input name="reason" placeholder="What went wrong?" />
        </Field>
        <Submit state={acting} variant="danger" disabled={!impactSeen}>
          Quarantine
        </Submit>
      </Form>
    </Dialog>
  );
}
