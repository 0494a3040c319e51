import { agentOf, questions, warmUp } from "./harness/agent";
import type { Bench } from "./harness/benchmark";
import { fillStore, subjectName } from "./harness/fill";
import { compare, type Task } from "./harness/timing";

const SUBJECT = subjectName(0);
const MEMORIES = 1000;

/** A turn outlasts the log's pause between two batches, so that a store mostly meets its own. */
const TURN = 250;

export async function run({ serve, report, quick }: Bench): Promise<void> {
  const server = await serve();
  const sampling = { samples: (quick ? 2 : 8) * TURN, warmUp: 2 * TURN, turn: TURN };

  async function storeKeeping(days: number): Promise<Task> {
    const store = `days-${days}`;
    await fillStore(server, { store, subjects: 1, perSubject: MEMORIES });
    await server.send("PATCH", `/v1/stores/${store}`, { recall_log_days: days });
    const recall = await agentOf(server, store, "words");
    await warmUp(recall, SUBJECT, TURN);
    const question = questions(MEMORIES);
    return (round) => recall(SUBJECT, question(round));
  }
  const { off, on } = await compare({ off: await storeKeeping(0), on: await storeKeeping(30) }, sampling);

  await server.stop();
  const served = TURN + sampling.warmUp + sampling.samples;
  const [{ logged } = {}] = await server.database.sql`select count(*)::int as logged from recalls`;
  if (logged !== served) throw new Error(`The log holds ${logged} recalls, and should hold ${served}.`);

  const ratio = on.p50 / off.p50;
  report.table("Recall among 1,000 memories, with the log and without", [
    {
      "Without, p50 ms": off.p50,
      "With, p50 ms": on.p50,
      "Without, p95 ms": off.p95,
      "With, p95 ms": on.p95,
      "With ÷ without, p50": ratio,
      Target: report.target("Recall with the log", ratio, { atMost: 1.1 }),
    },
  ]);
}
