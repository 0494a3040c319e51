// What both the command and the MCP tools say of an answer.

export function memories(count: number): string {
  return `${count} ${count === 1 ? "memory" : "memories"}`;
}

export function floorFiltered(floor: number | null, filtered: number): string {
  return floor === null
    ? "This store has no confidence floor, so nothing was filtered."
    : `The confidence floor of ${floor} filtered ${memories(filtered)}.`;
}
