import type { Content, Definitions, Schema } from "@/lib/contract/openapi";

export type FieldRow = { name: string; required: boolean; schema: Schema };

/** What a schema may be, with references followed and unions flattened. */
export function alternatives(schema: Schema, definitions: Definitions): Schema[] {
  const { $ref, anyOf, oneOf, type, ...rest } = schema;
  if ($ref) {
    const title = $ref.slice($ref.lastIndexOf("/") + 1);
    return alternatives({ ...definitions[title], title, ...rest }, definitions);
  }
  const members = anyOf ?? oneOf;
  if (members) return members.flatMap((member) => alternatives({ ...rest, ...member }, definitions));
  return [type].flat().map((each) => ({ ...rest, type: each }));
}

export function typeName(schema: Schema, definitions: Definitions): string {
  const names = alternatives(schema, definitions).map(({ title, type, items }) => {
    if (type === "array") return `list of ${typeName(items ?? {}, definitions)}`;
    return type === "object" ? (title ?? type) : String(type ?? "any");
  });
  return [...new Set(names)].join(" or ");
}

/** The objects with named fields that a value may be, or may be a list of. */
export function shapesOf(schema: Schema, definitions: Definitions): Schema[] {
  return alternatives(schema, definitions).flatMap((each) => {
    if (each.items) return shapesOf(each.items, definitions);
    return fieldsOf(each).length > 0 ? [each] : [];
  });
}

export function fieldsOf({ properties = {}, required = [] }: Schema): FieldRow[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    required: required.includes(name),
    schema,
  }));
}

/** Its description and limits as sentences, with values in backticks. */
export function notesOf(schema: Schema, definitions: Definitions): string[] {
  const notes = alternatives(schema, definitions).flatMap((each) => [
    each.description,
    ...limitsOf(each),
    ...(each.items && each.items.type !== "object"
      ? limitsOf(each.items).map((limit) => limit && `Each: ${limit}`)
      : []),
    each.default === undefined ? undefined : `Default: \`${plain(each.default)}\`.`,
  ]);
  return [...new Set(notes)].filter((note) => note !== undefined);
}

function limitsOf(schema: Schema): (string | undefined)[] {
  // Every integer has the largest safe one as its bound, which tells a reader nothing.
  const [least, most] = [schema.minimum, schema.maximum].map((bound) =>
    Math.abs(bound ?? 0) === Number.MAX_SAFE_INTEGER ? undefined : bound,
  );
  return [
    schema.const === undefined ? undefined : `Always \`${plain(schema.const)}\`.`,
    schema.enum && `One of ${schema.enum.map((value) => `\`${plain(value)}\``).join(", ")}.`,
    schema.format ? `Format: ${schema.format}.` : schema.pattern && `Matches \`${schema.pattern}\`.`,
    range(least, most, ""),
    range(schema.minLength, schema.maxLength, " characters"),
    range(schema.minItems, schema.maxItems, " items"),
  ];
}

function range(least: number | undefined, most: number | undefined, unit: string): string | undefined {
  const [from, to] = [least?.toLocaleString("en-US"), most?.toLocaleString("en-US")];
  if (from && to) return `${from} to ${to}${unit}.`;
  if (to) return `At most ${to}${unit}.`;
  return from && `${from} or more${unit}.`;
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function jsonOf(content: Content | undefined): Schema | undefined {
  return content?.["application/json"]?.schema;
}
