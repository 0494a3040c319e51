import fc from "fast-check";
import { expect, test } from "vitest";
import { BAR } from "@/lib/domain/withheld";
import { find, indexOf, inSession, row } from "@/test/support/index-sketch";

const WITHHELD = [{ confidence: 0.1 }, { expiresAt: 1000 }, ...Object.values(BAR).map((bars) => ({ bars }))];

test("one shared word matches, and more or rarer words rank higher", () => {
  const index = indexOf("green tea", "oat milk", "black tea", "tea, milk", "bicycles", "iced tea");
  expect(find(index, "what's (tea) & !milk:").seqs).toEqual([3, 1, 5, 2, 0]);
});

test("user memories always match; with no query, everything does", () => {
  const index = indexOf({ body: "Answer in Spanish", bucket: "user" }, "Likes tea", "Has a dog");
  expect(find(index, "tea").seqs).toEqual([1, 0]);
  expect(find(index, "what is it?").seqs).toEqual([0]);
  expect(find(index, " \n").served).toBe(3);
});

test("at equal relevance the more important wins, then the newer", () => {
  const index = indexOf(
    { body: "tea", importance: 0.9 },
    { body: "tea", observedAt: 5 },
    { body: "tea" },
    { body: "tea", observedAt: null },
  );
  expect(find(index, "tea").seqs).toEqual([0, 1, 2, 3]);
});

test("tags must all be there, exactly, and the archive is searched on request", () => {
  const index = indexOf(
    { body: "tea", tags: ["a", "b", "a"] },
    { body: "tea b", tags: ["a", "B"] },
    { body: "tea", tier: "archival" },
    { body: "tea", tier: "archival", confidence: 0 },
  );
  expect(find(index, "tea", { tags: ["a", "b", "b"] }).seqs).toEqual([0]);
  expect(find(index, "tea")).toMatchObject({ served: 2, belowFloor: 0 });
  expect(find(index, "tea", { includeArchival: true })).toMatchObject({ served: 3, belowFloor: 1 });
});

test("a match brings the memories beside it in its own session, and no others", () => {
  const index = indexOf(
    inSession("Hello"),
    inSession("Question coming"),
    inSession("Favourite tea?"),
    { body: "Elsewhere", sessionId: "other" },
    "No session",
    inSession("Oolong"),
    inSession("Goodbye"),
  );
  expect(find(index, "tea").seqs).toEqual([2, 5, 1]);
  expect(find(indexOf("Favourite tea?", "Oolong"), "tea").seqs).toEqual([0]);
});

test.each(WITHHELD)("a memory withheld by %o is not served and brings no neighbour", (reason) => {
  expect(find(indexOf(inSession("Favourite tea?", reason), inSession("Oolong")), "tea").seqs).toEqual([]);
});

test("the floor counts the matches that it alone withholds", () => {
  const low = { confidence: 0.1 };
  const index = indexOf(
    { body: "tea", ...low },
    { body: "tea", confidence: null },
    { body: "Be brief", bucket: "user", ...low },
    { body: "dogs", ...low },
    { body: "tea", bars: BAR.rejected, ...low },
    { body: "tea", expiresAt: 1, ...low },
    { body: "tea", confidence: 0.5 },
  );
  expect(find(index, "tea")).toMatchObject({ seqs: [6], belowFloor: 3 });
});

test("a change or an erasure shows at once", () => {
  const index = indexOf(inSession("tea"), inSession("tea again"), inSession("Oolong"), "tea too");
  index.erase(1);
  index.put(row({ body: "tea too", bars: BAR.rejected }, 3));
  expect(find(index, "tea").seqs).toEqual([0, 2]);
});

const body = fc
  .array(fc.constantFrom("tea", "milk", "dog", "rain"), { minLength: 1 })
  .map((w) => w.join(" "));
const sketch = fc.record({
  body,
  sessionId: fc.constantFrom(null, "a", "b"),
  importance: fc.constantFrom(0, 0.5, 1),
  observedAt: fc.constantFrom(null, 1, 2),
});

test("what a withheld memory says changes no served memory's score or place", () => {
  const rows = fc.array(fc.tuple(sketch, fc.option(fc.constantFrom(...WITHHELD), { freq: 2 })), {
    size: "medium",
  });
  fc.assert(
    fc.property(rows, body, (pairs, query) => {
      const asWritten = indexOf(...pairs.map(([each, reason]) => ({ ...each, ...reason })));
      const blanked = indexOf(
        ...pairs.map(([each, reason]) => (reason ? { ...each, ...reason, body: "x" } : each)),
      );
      const { seqs, scores } = find(blanked, query);
      expect(find(asWritten, query)).toMatchObject({ seqs, scores });
    }),
    { seed: 1 },
  );
});

test("the best few are the start of the whole ranking", () => {
  fc.assert(
    fc.property(
      fc.array(sketch, { size: "medium" }),
      body,
      fc.integer({ min: 1, max: 9 }),
      (rows, query, few) => {
        const index = indexOf(...rows);
        const all = find(index, query, {}, 1000);
        expect(all.seqs).toHaveLength(all.served);
        expect(find(index, query, {}, few).seqs).toEqual(all.seqs.slice(0, few));
      },
    ),
    { seed: 1 },
  );
});

test("the same index obeys each request's own floor and time", () => {
  const index = indexOf({ body: "tea", expiresAt: 2000 }, { body: "tea", confidence: 0.6 });
  const served = (filter: object) => find(index, "tea", filter).seqs;
  expect([{}, { now: 1999 }, { now: 2000 }, {}, { floor: 0.7 }, {}].map(served)).toEqual([
    [1, 0],
    [1, 0],
    [1],
    [1, 0],
    [0],
    [1, 0],
  ]);
});

test("the counts are those of the matches that can be listed", () => {
  const reason = fc.option(fc.constantFrom(...WITHHELD, { bucket: "user" as const }), { freq: 2 });
  fc.assert(
    fc.property(fc.array(fc.tuple(sketch, reason), { size: "medium" }), body, (pairs, query) => {
      const result = find(indexOf(...pairs.map(([each, why]) => ({ ...each, ...why }))), query, {}, 1000);
      const withheld = result.bestWithheld(1000, () => true);
      expect(result.seqs).toHaveLength(result.served);
      expect(withheld.filter(({ seq }) => pairs[seq][1] === WITHHELD[0])).toHaveLength(result.belowFloor);
    }),
    { seed: 1 },
  );
});

test("a very common word still brings its neighbours, but lends them no score", () => {
  const index = indexOf(...Array(600).fill("tea"), inSession("tea"), inSession("Oolong"));
  const { seqs, scores } = find(index, "tea", {}, 1000);
  expect([seqs.length, seqs.at(-1), scores.at(-1)]).toEqual([602, 601, 0]);
});
