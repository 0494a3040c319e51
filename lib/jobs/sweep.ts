import { setTimeout as sleep } from "node:timers/promises";
import type { Resources } from "@/lib/operations/context";
import { logFailure } from "@/lib/operations/failure";
import { isSweepDue, sweepEveryStore } from "@/lib/operations/sweep/daily";
import { Lease } from "./lease";
import type { Job } from "./vectors";

const LOOK_EVERY_MS = 10 * 60_000;

/** Sweeps every store once a day, in whichever process first sees that it is due. */
export function startSweepJob(resources: Resources, lookEveryMs: number = LOOK_EVERY_MS): Job {
  const lease = new Lease(resources, "sweep");
  const stopping = new AbortController();
  const { signal } = stopping;

  const look = async (): Promise<void> => {
    if (!(await isSweepDue(resources)) || !(await lease.hold())) return;
    // The last holder may have finished it just now.
    if (await isSweepDue(resources)) await sweepEveryStore(resources, signal);
  };

  const run = async (): Promise<void> => {
    while (!signal.aborted) {
      await look().catch((err) =>
        logFailure(resources.log, err, "the sweep failed, and will be tried again"),
      );
      await lease.release();
      await sleep(lookEveryMs, undefined, { signal }).catch(() => {});
    }
  };
  const running = run();

  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
