import { setTimeout as sleep } from "node:timers/promises";
import type { Resources } from "@/lib/operations/context";
import { logFailure } from "@/lib/operations/failure";
import { embedBatch } from "@/lib/operations/vectors/batch";
import { pruneVectors, VECTORS_LEASE } from "@/lib/operations/vectors/prune";
import { Lease } from "./lease";
import { ScopeQueue } from "./scope-queue";

export type Job = { stop(): Promise<void> };

/** How soon another process's write is noticed. */
const POLL_MS = 500;
/** Writes gather for this long, so that a stream of them shares batches. */
const GATHER_MS = 50;
const AFTER_FAILURE_MS = 5_000;
const PRUNE_EVERY_MS = 60_000;
/** While there is work, looking for more takes at most a twentieth of the time. */
const WORK_PER_LOOK = 20;
/** But one look that a busy database held up must not hide new memories for long. */
const LONGEST_GAP_MS = 3_000;
const SCOPES_A_BATCH = 16;
const SCOPES_SETTLED_AT_ONCE = 500;

/** Makes each memory's vector in the background. Close the embedder first, so that `stop` waits on no model. */
export function startVectorJob(resources: Resources): Job {
  const { db, embedder, backlog, log } = resources;
  if (!embedder || !backlog) return { stop: async () => {} };
  const lease = new Lease(resources, VECTORS_LEASE + embedder.model);
  const queue = new ScopeQueue();
  let isStopping = false;
  let alarm = new AbortController();
  let batchSize = embedder.batchSize;
  let nextLook = 0;
  let nextPrune = 0;
  backlog.onWrite = () => alarm.abort();

  const look = async (): Promise<void> => {
    const startedAt = performance.now();
    const changed = await backlog.changedScopes();
    const gap = Math.min(WORK_PER_LOOK * (performance.now() - startedAt), LONGEST_GAP_MS);
    nextLook = performance.now() + Math.max(GATHER_MS, gap);
    queue.update(changed.filter(({ waits }) => waits).map(({ id }) => id));
    // A decision changes a scope but adds no memory. Recording that keeps the scope out of later looks.
    const settled = changed.filter(({ waits }) => !waits).map(({ id }) => id);
    if (settled.length > 0) await embedBatch(db, embedder, settled.slice(0, SCOPES_SETTLED_AT_ONCE), 1);
  };

  const embedNext = async (): Promise<void> => {
    const ids = queue.take(Math.min(SCOPES_A_BATCH, batchSize));
    const unfinished = await embedBatch(db, embedder, ids, Math.floor(batchSize / ids.length));
    queue.putBack(unfinished ?? ids);
    // A slow server may manage a smaller batch in time.
    batchSize = unfinished ? Math.min(2 * batchSize, embedder.batchSize) : Math.ceil(batchSize / 4);
  };

  /** Does one piece of work, and returns how long to rest. */
  const step = async (): Promise<number> => {
    if (embedder.status().state !== "ready") {
      // Another process may have a model that works.
      await lease.release();
      return POLL_MS;
    }
    if (!(await lease.hold())) return POLL_MS;
    const wasIdle = queue.length === 0;
    if (wasIdle || performance.now() >= nextLook) await look();
    if (queue.length > 0) {
      await embedNext();
      return queue.length > 0 ? 0 : GATHER_MS;
    }
    if (performance.now() < nextPrune) return POLL_MS;
    if (await pruneVectors(db, embedder.model)) return 0;
    nextPrune = performance.now() + PRUNE_EVERY_MS;
    return POLL_MS;
  };

  const run = async (): Promise<void> => {
    while (!isStopping) {
      if (alarm.signal.aborted) alarm = new AbortController();
      const rest = await step().catch((err) => {
        logFailure(log, err, "making vectors failed, and will be tried again");
        return AFTER_FAILURE_MS;
      });
      if (rest === 0) continue;
      const restEnds = performance.now() + rest;
      await sleep(rest, undefined, { signal: alarm.signal }).catch(() => {});
      // However often writes cut the rest short, the looks keep their distance.
      const pause = Math.min(
        Math.max(nextLook - performance.now(), GATHER_MS),
        restEnds - performance.now(),
        POLL_MS,
      );
      if (pause > 0 && !isStopping) await sleep(pause);
    }
    await lease.release();
  };
  const running = run();

  return {
    stop() {
      isStopping = true;
      alarm.abort();
      return running;
    },
  };
}
