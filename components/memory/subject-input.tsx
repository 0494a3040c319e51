import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useStore } from "@/components/shell/current-store";
import { Input } from "@/components/ui/field";
import { plural } from "@/components/ui/format";
import { useDebounced } from "@/components/ui/use-debounced";
import { subjectsQuery } from "@/lib/queries/reads";

type Props = Omit<ComponentProps<"input">, "onChange"> & {
  value: string;
  onChange: (subject: string) => void;
};

/** Takes any name, and suggests the store's own as one types. */
export function SubjectInput({ onChange, ...props }: Props): ReactNode {
  const list = useId();
  const { data } = useQuery({
    ...subjectsQuery(useStore().name, useDebounced(props.value)),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <Input
        list={list}
        spellCheck={false}
        autoCapitalize="none"
        onChange={(event) => onChange(event.target.value)}
        {...props}
      />
      <datalist id={list}>
        {data?.rows.map(({ subject, memories }) => (
          <option
            key={subject}
            value={subject}
            label={`${subject} · ${plural(memories, "memory", "memories")}`}
          />
        ))}
      </datalist>
    </>
  );
}
