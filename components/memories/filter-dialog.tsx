import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select } from "@/components/ui/field";
import { Form, Submit, type Values } from "@/components/ui/form";
import { isCredenceError } from "@/lib/contract/errors";
import { ListQuery } from "@/lib/contract/memories";
import { parse } from "@/lib/contract/parse";
import { BUCKETS, STATUSES, TIERS } from "@/lib/domain/vocabulary";
import type { FilterName, Filters, SetFilters } from "./use-filters";

const DAY = "YYYY-MM-DD";

export const FILTER_FIELDS: {
  name: FilterName;
  label: string;
  options?: readonly string[];
  hint?: string;
}[] = [
  { name: "subject", label: "Subject" },
  { name: "tag", label: "Tag" },
  { name: "bucket", label: "Bucket", options: BUCKETS },
  { name: "tier", label: "Tier", options: TIERS },
  { name: "status", label: "Status", options: STATUSES },
  { name: "assessed", label: "Assessed", options: ["true", "false"] },
  { name: "confidence_from", label: "Confidence from", hint: "0 to 1" },
  { name: "confidence_below", label: "Confidence below", hint: "0 to 1" },
  { name: "since", label: "Observed since", hint: DAY },
  { name: "until", label: "Observed until", hint: DAY },
  { name: "written_since", label: "Written since", hint: DAY },
  { name: "written_before", label: "Written before", hint: DAY },
  { name: "session_id", label: "Session" },
  { name: "author_id", label: "Author", hint: "Id of a key or person" },
];

type Props = { filters: Filters; onChange: SetFilters; onClose: () => void };

export function FilterDialog({ filters, onChange, onClose }: Props): ReactNode {
  const [error, setError] = useState<Error | null>(null);

  function apply(values: Values): void {
    const change = Object.fromEntries(FILTER_FIELDS.map(({ name }) => [name, values[name] || null]));
    try {
      parse(ListQuery, change);
      onChange(change);
      onClose();
    } catch (problem) {
      if (!isCredenceError(problem)) throw problem;
      setError(problem);
    }
  }

  return (
    <Dialog title="Filter memories" onClose={onClose}>
      <Form onSubmit={apply}>
        <div className="grid grid-cols-2 gap-3">
          {FILTER_FIELDS.map(({ name, label, options, hint }) => (
            <Field key={name} label={label}>
              {options ? (
                <Select name={name} defaultValue={filters[name] ?? ""}>
                  <option value="">Any</option>
                  <Options values={options} />
                </Select>
              ) : (
                <Input name={name} defaultValue={filters[name] ?? ""} placeholder={hint} />
              )}
            </Field>
          ))}
        </div>
        <Submit state={{ isPending: false, error }}>Apply</Submit>
      </Form>
    </Dialog>
  );
}
