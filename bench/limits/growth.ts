import type { Report } from "../harness/report";

/** What an input of size n and one of 10n cost, in milliseconds. */
export type Growth = { input: string; shape: string; small: number; large: number };

const MOST_TIMES = 20;
const DOUBTFUL_TIMES = 13;
const ROUNDS = 3;
/** A sample is repeated until it has taken this long, as the clock is too coarse for one short call. */
const SAMPLE_MS = 5;

type Work = () => unknown;

/** The processor time of work in this process, which other programs on the machine do not add to. */
async function processorTime(work: Work): Promise<number> {
  const before = process.cpuUsage();
  for (let calls = 1; ; calls++) {
    await work();
    const { user, system } = process.cpuUsage(before);
    if (user + system >= SAMPLE_MS * 1000) return (user + system) / 1000 / calls;
  }
}

/** The best of a few turns each. A collection of garbage can spoil them all, so a poor ratio gets more. */
export async function bestOfTurns(
  small: () => Promise<number>,
  large: () => Promise<number>,
): Promise<Pick<Growth, "small" | "large">> {
  const best = { small: Number.POSITIVE_INFINITY, large: Number.POSITIVE_INFINITY };
  const isPoor = (): boolean => best.large > DOUBTFUL_TIMES * best.small;
  for (let round = 0; round < (isPoor() ? 3 * ROUNDS : ROUNDS); round++) {
    best.small = Math.min(best.small, await small());
    best.large = Math.min(best.large, await large());
  }
  return best;
}

/** `prepare` makes the input of a size, and gives the work to do on it. */
export function inProcess(size: number, prepare: (size: number) => Work): ReturnType<typeof bestOfTurns> {
  const [small, large] = [prepare(size / 10), prepare(size)];
  return bestOfTurns(
    () => processorTime(small),
    () => processorTime(large),
  );
}

/** Every shape is judged, and each input gets a row with its worst. */
export function reportGrowth(report: Report, title: string, all: readonly Growth[]): void {
  const times = ({ small, large }: Growth): number => large / small;
  const rows = [...new Set(all.map(({ input }) => input))].flatMap((input) => {
    const shapes = all.filter((each) => each.input === input);
    const judged = shapes.map((each) => ({
      ...each,
      verdict: report.target(`${input}, ${each.shape}`, times(each), { atMost: MOST_TIMES }),
    }));
    const [worst] = judged.toSorted((a, b) => times(b) - times(a));
    const [slowest] = shapes.toSorted((a, b) => b.large - a.large);
    if (!worst || !slowest) return [];
    return {
      Input: input,
      Shapes: shapes.length,
      "Slowest at 10n": slowest.shape,
      ms: slowest.large,
      "Grows most": worst.shape,
      Times: times(worst),
      Target: worst.verdict,
    };
  });
  report.table(title, rows);
}
