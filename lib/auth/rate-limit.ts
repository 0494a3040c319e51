import { RateLimiterMemory } from "rate-limiter-flexible";
import { CredenceError } from "@/lib/contract/errors";

export type RateLimit = {
  /** Counts one use, and throws `rate_limited`, opening with `cause`, once the minute has had too many. */
  spend(who: string, perMinute: number, cause: string): Promise<void>;
  refund(who: string): Promise<void>;
};

/** The counts are this process's own. */
export function createRateLimit(): RateLimit {
  // Each caller has a limit of its own, so the library only counts.
  const counts = new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: 60 });
  return {
    async spend(who, perMinute, cause) {
      const { consumedPoints, msBeforeNext } = await counts.consume(who);
      if (consumedPoints <= perMinute) return;
      const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      throw new CredenceError("rate_limited", `${cause} Try again in ${seconds} s.`, {
        retry_after: seconds,
      });
    },
    async refund(who) {
      await counts.reward(who);
    },
  };
}
