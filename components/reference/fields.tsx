import { type ReactNode, useState } from "react";
import { Message } from "@/components/ui/message";
import type { Definitions, Schema } from "@/lib/contract/openapi";
import { type FieldRow, fieldsOf, notesOf, shapesOf, typeName } from "./schema";

/** `input` marks what a request must have; in an answer, nearly every field is always there. */
type Shared = { definitions: Definitions; input?: boolean };

export function FieldList({ fields, ...shared }: Shared & { fields: FieldRow[] }): ReactNode {
  return (
    <ul className="divide-y rounded-md border">
      {fields.map(({ name, required, schema }) => (
        <li key={name} className="grid grid-cols-1 gap-0.5 px-3 py-2 wrap-anywhere">
          <p className="flex flex-wrap items-baseline gap-x-2 text-xs">
            <code className="font-mono font-semibold">{name}</code>
            <span className="text-muted">{typeName(schema, shared.definitions)}</span>
            {shared.input && required && <span className="font-medium text-warn">required</span>}
            {!shared.input && !required && <span className="text-muted italic">may be absent</span>}
          </p>
          <p className="text-muted empty:hidden">
            <Message text={notesOf(schema, shared.definitions).join(" ")} />
          </p>
          <Shapes schema={schema} {...shared} />
        </li>
      ))}
    </ul>
  );
}

/** Folded, and drawn only when opened, as a schema may hold itself. */
export function Shapes({ schema, ...shared }: Shared & { schema: Schema }): ReactNode {
  const shapes = shapesOf(schema, shared.definitions);
  return shapes.map((shape) => {
    const fields = fieldsOf(shape);
    const title = shape.title ?? (shapes.length > 1 ? `{${fields.map(({ name }) => name).join(", ")}}` : "");
    return (
      <Fold key={title} label={title ? `Fields of ${title}` : "Fields"}>
        <FieldList fields={fields} {...shared} />
      </Fold>
    );
  });
}

function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="w-fit rounded-xs py-0.5 text-xs text-accent">{label}</summary>
      {open && <div className="mt-1">{children}</div>}
    </details>
  );
}
