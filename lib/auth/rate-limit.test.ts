import { afterEach, expect, test, vi } from "vitest";
import { CALLERS_REMEMBERED, createRateLimit } from "./rate-limit";

afterEach(() => vi.useRealTimers());

test("a refusal says when the minute ends, and asking again does not put that off", () => {
  vi.useFakeTimers();
  const limit = createRateLimit();
  const wait = () => limit.spend("ana", 2, "Too many.")?.details.retry_after;
  expect([wait(), wait(), wait()]).toEqual([undefined, undefined, 60]);
  vi.advanceTimersByTime(59_500);
  expect(wait()).toBe(1);
  vi.advanceTimersByTime(500);
  expect([wait(), wait(), wait()]).toEqual([undefined, undefined, 60]);
});

test("a flood of new callers pushes out a quiet one, and not one that keeps asking", () => {
  const limit = createRateLimit();
  const isRefused = (who: string) => limit.spend(who, 1, "Too many.") !== undefined;
  isRefused("quiet");
  for (let caller = 0; caller < CALLERS_REMEMBERED; caller++) {
    if (caller % 1000 === 0) isRefused("busy");
    isRefused(`caller ${caller}`);
  }
  expect([isRefused("busy"), isRefused("quiet")]).toEqual([true, false]);
});
