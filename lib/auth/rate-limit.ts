import { LRUCache } from "lru-cache";
import { CredenceError } from "@/lib/contract/errors";

export type RateLimit = {
  /** Counts one use. Once the minute has had too many, returns a `rate_limited` that opens with `cause`. */
  spend(who: string, perMinute: number, cause: string): CredenceError | undefined;
  refund(who: string): void;
};

const MINUTE_MS = 60_000;
/** Strangers choose their addresses and emails, so past this many the quietest caller is forgotten. */
export const CALLERS_REMEMBERED = 20_000;

/** The counts are this process's own. A caller's minute starts with its first use. */
export function createRateLimit(): RateLimit {
  const minutes = new LRUCache<string, { uses: number; endsAt: number }>({ max: CALLERS_REMEMBERED });
  return {
    spend(who, perMinute, cause) {
      const now = performance.now();
      let minute = minutes.get(who);
      if (!minute || minute.endsAt <= now) {
        minute = { uses: 0, endsAt: now + MINUTE_MS };
        minutes.set(who, minute);
      }
      if (minute.uses < perMinute) {
        minute.uses++;
        return undefined;
      }
      const seconds = Math.ceil((minute.endsAt - now) / 1000);
      return new CredenceError("rate_limited", `${cause} Try again in ${seconds} s.`, {
        retry_after: seconds,
      });
    },
    refund(who) {
      const minute = minutes.peek(who);
      if (minute && minute.uses > 0) minute.uses--;
    },
  };
}
