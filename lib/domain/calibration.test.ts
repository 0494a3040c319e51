import { expect, test } from "vitest";
import { assessAuthor, bandsOf, type Reviews, suggestFloor, tally } from "./calibration";

const SEEDS = Array.from({ length: 200 }, (_, index) => index + 1);

/** Claims are spread evenly from `lowest` to 1, and each is kept with the chance that `accuracy` gives it. */
function simulate(seed: number, length: number, lowest: number, accuracy: (claim: number) => number) {
  let state = seed * 7_919;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  return Array.from({ length }, (): Reviews => {
    const claim = lowest + (1 - lowest) * random();
    return { claim, kept: random() < accuracy(claim), count: 1 };
  });
}

const shareOfSeeds = (holds: (seed: number) => boolean) => SEEDS.filter(holds).length / SEEDS.length;

const reviewed = (claim: number | null, kept: number, missed = 0): Reviews[] => [
  { claim, kept: true, count: kept },
  { claim, kept: false, count: missed },
];

test("the interval is Wilson's", () => {
  // Newcombe (1998), table 1.
  expect(tally(reviewed(1, 81, 182))).toMatchObject({
    low: expect.closeTo(0.2553, 4),
    high: expect.closeTo(0.3662, 4),
  });
  expect(tally(reviewed(1, 0, 20))).toMatchObject({ low: 0, high: expect.closeTo(0.1611, 4) });
  expect(tally([])).toMatchObject({ low: 0, high: 1 });
});

test("a claim on an edge is in the band above, 1 is in the last, and no claim is in none", () => {
  const bands = bandsOf([0.3, 0.7, 0.6999, 0.9, 1, null].flatMap((claim) => reviewed(claim, 1)));
  expect(bands.map(({ from, kept }) => `${from}: ${kept}`)).toEqual(["0.3: 1", "0.6: 1", "0.7: 1", "0.9: 2"]);
});

test.each([20, 60, 300])("a calibrated author with %i reviews is almost never capped", (length) => {
  const capped = (seed: number) =>
    assessAuthor(
      simulate(seed, length, 0.5, (claim) => claim),
      null,
    ).cap !== null;
  expect(shareOfSeeds(capped)).toBeLessThanOrEqual(0.01);
});

test("an author that claims 0.9 or more and is right half the time is capped just under a half", () => {
  const cap = (seed: number) =>
    assessAuthor(
      simulate(seed, 100, 0.9, () => 0.5),
      0.8,
    ).cap ?? 1;
  expect(shareOfSeeds((seed) => cap(seed) < 0.65)).toBe(1);
  expect(shareOfSeeds((seed) => cap(seed) > 0.25 && cap(seed) <= 0.5)).toBeGreaterThanOrEqual(0.95);
});

test("a calibrated author's floor is found, and is rarely below the claim that is right 4 times in 5", () => {
  const floors = SEEDS.map((seed) => suggestFloor(simulate(seed, 1_000, 0.3, (claim) => claim)).value);
  expect(floors).not.toContain(null);
  // A 95% interval errs on this side in 1 sample of 40.
  expect(floors.filter((floor) => (floor ?? 0) < 0.8).length).toBeLessThanOrEqual(SEEDS.length / 40);
});

test("a modest author earns a low floor, and claims that mean nothing earn none", () => {
  const floor = (seed: number, accuracy: number) =>
    suggestFloor(simulate(seed, 300, 0.5, () => accuracy)).value;
  expect(shareOfSeeds((seed) => floor(seed, 0.98) === 0.5)).toBeGreaterThanOrEqual(0.95);
  expect(shareOfSeeds((seed) => floor(seed, 0.7) === null)).toBeGreaterThanOrEqual(0.99);
});

test("19 reviews suggest nothing, however plain they are, and 20 do", () => {
  expect(assessAuthor(reviewed(1, 0, 19), null)).toMatchObject({ finding: "too_few", cap: null });
  expect(suggestFloor(reviewed(0.9, 19))).toMatchObject({ finding: "too_few", value: null });
  expect(assessAuthor(reviewed(1, 0, 20), null).cap).toBe(0);
  expect(suggestFloor(reviewed(0.9, 20)).value).toBe(0.9);
});

test("good claims at the top do not carry bad or barely reviewed ones beneath them", () => {
  expect(suggestFloor([...reviewed(0.9, 1_000), ...reviewed(0.6, 20, 20)]).value).toBe(0.9);
  expect(suggestFloor([...reviewed(0.9, 20), ...reviewed(0.8, 19), ...reviewed(0.1, 1)]).value).toBe(0.9);
});

test("claims that a steward left below the floor do not make their author overconfident", () => {
  expect(assessAuthor([...reviewed(0.7, 0, 100), ...reviewed(0.9, 20)], 0.8).finding).toBe("consistent");
});
