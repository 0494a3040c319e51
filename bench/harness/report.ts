import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";

export type Limit = { atMost: number } | { atLeast: number };

export function describeMachine(database: string): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory} GB, ${type()}, Node ${process.versions.node}, ${database}. Load average at the start: ${loadavg()[0]?.toFixed(1)}.`;
}

export function figure(value: number): string {
  const maximumFractionDigits = value < 10 ? 2 : value < 100 ? 1 : 0;
  return value.toLocaleString("en", { maximumFractionDigits });
}

export class Report {
  private readonly missed: string[] = [];

  /** Prints Markdown, ready for the docs. The first row's keys are the headings. */
  table(title: string, rows: readonly Record<string, string | number>[]): void {
    const headings = Object.keys(rows[0] ?? {});
    const columns = headings.map((heading) => {
      const cells = rows.map(({ [heading]: cell = "" }) => (typeof cell === "number" ? figure(cell) : cell));
      const width = Math.max(3, heading.length, ...cells.map((cell) => cell.length));
      return [heading, "-".repeat(width), ...cells].map((cell) => cell.padEnd(width));
    });
    const lines = columns[0]?.map((_, at) => `| ${columns.map((column) => column[at]).join(" | ")} |`) ?? [];
    console.log(`\n${title}\n\n${lines.join("\n")}`);
  }

  /** Judges a figure, and gives the verdict as a table's cell. A miss fails the run. */
  target(name: string, value: number, limit: Limit): string {
    const [met, wanted] =
      "atMost" in limit
        ? [value <= limit.atMost, `at most ${figure(limit.atMost)}`]
        : [value >= limit.atLeast, `at least ${figure(limit.atLeast)}`];
    if (!met) this.missed.push(`${name}: ${figure(value)}, and the target is ${wanted}`);
    return `${wanted}: ${met ? "met" : "MISSED"}`;
  }

  /** Whether every target was met. */
  conclude(): boolean {
    for (const miss of this.missed) console.error(`Missed: ${miss}.`);
    return this.missed.length === 0;
  }
}
