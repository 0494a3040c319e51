/** One entry for each name, so that a count of zero is stated too. */
export function forEachOf<Name extends string, Value>(
  names: readonly Name[],
  entryFor: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, entryFor(name)])) as Record<Name, Value>;
}

export function sumOf<Row>(rows: readonly Row[], amount: (row: Row) => number): number {
  return rows.reduce((sum, row) => sum + amount(row), 0);
}
