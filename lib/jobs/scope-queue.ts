/** Scopes take turns, and one that has only just begun to wait goes first, so no import holds up a new memory. */
export class ScopeQueue {
  private ids: number[] = [];

  get length(): number {
    return this.ids.length;
  }

  /** Takes in all the scopes that are waiting now. */
  update(waiting: readonly number[]): void {
    const [known, still] = [new Set(this.ids), new Set(waiting)];
    const newcomers = waiting.filter((id) => !known.has(id)).reverse();
    this.ids = [...newcomers, ...this.ids.filter((id) => still.has(id))];
  }

  take(count: number): number[] {
    return this.ids.splice(0, count);
  }

  putBack(ids: readonly number[]): void {
    this.ids.push(...ids);
  }
}
