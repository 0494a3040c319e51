import { MONTHS } from "@/lib/domain/months";
import { DAY_MS } from "@/lib/domain/time";
import { stemOf } from "./english";
import { WEIGHTS } from "./weights";

/** Milliseconds, in UTC; `to` is the first moment after it. */
export type Period = { from: number; to: number };

const MONTH = `(?<month>${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|sept)\\.?`;
const DAY_OF_MONTH = "(?<day>[0-3]?\\d)(?:st|nd|rd|th)?";
const YEAR = "(?<year>(?:19|20)\\d\\d)";

// The most exact spelling comes first, and takes its text from the others. "May" and "March" are also
// verbs, so a month counts only beside a number or after a word such as "in".
const SPELLINGS = [
  `${YEAR}-(?<month>[01]\\d)(?:-(?<day>[0-3]\\d))?`,
  `${DAY_OF_MONTH} (?:of )?${MONTH}(?:,? ?${YEAR})?`,
  `${MONTH} ${DAY_OF_MONTH}(?:,? ?${YEAR})?`,
  `${MONTH},? (?:of )?${YEAR}`,
  `(?:in|of|during|since|early|late|mid|last)[ -]${MONTH}`,
  `(?:in|of|during) ${YEAR}`,
].map((spelling) => new RegExp(`\\b${spelling}\\b`, "g"));

/** Days ago, from and to. */
const RELATIVE: [RegExp, number, number][] = [
  [/\byesterday\b|\blast night\b/, 1, 0],
  [/\blast week\b/, 14, 0],
  [/\blast month\b/, 62, 0],
];

/** A date without a year could be in any of this many. */
const YEARS_BACK = 10;
const MOST_DATES = 4;

/** The days, months and years that a query names, in English or in ISO 8601. */
export function periodsNamed(query: string, now: number): Period[] {
  let rest = query.toLowerCase();
  const today = now - (now % DAY_MS);
  const named = RELATIVE.filter(([phrase]) => phrase.test(rest)).map(([, from, to]) => [
    { from: today - from * DAY_MS, to: today - to * DAY_MS },
  ]);
  for (const spelling of SPELLINGS) {
    for (const { groups } of rest.matchAll(spelling)) {
      if (named.length < MOST_DATES) named.push(periodsOf(groups ?? {}, new Date(now).getUTCFullYear()));
    }
    if (named.length > 0) rest = rest.replace(spelling, " ");
  }
  return named.flat();
}

function periodsOf({ year, month, day }: Record<string, string | undefined>, thisYear: number): Period[] {
  const years = year ? [Number(year)] : Array.from({ length: YEARS_BACK }, (_, back) => thisYear - back);
  return years.map((each) => {
    if (month === undefined) return { from: Date.UTC(each, 0), to: Date.UTC(each + 1, 0) };
    const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
    if (day === undefined) return { from: Date.UTC(each, index), to: Date.UTC(each, index + 1) };
    const from = Date.UTC(each, index, Number(day));
    return { from, to: from + DAY_MS };
  });
}

export function dateWeight(periods: readonly Period[], observedAt: number): number {
  let weight = 1;
  for (const { from, to } of periods) {
    if (observedAt < from || observedAt >= to + WEIGHTS.daysAfter * DAY_MS) continue;
    if (observedAt < to) return WEIGHTS.dateNamed;
    weight = WEIGHTS.soonAfter;
  }
  return weight;
}

const ASKS_WHEN = /^\s*(when|how long|(in |on )?(what|which) (year|month|day|date|time))\b/i;
const TIME_TERMS =
  `yesterday today tonight tomorrow ago since last next recently week weekend month year monday tuesday
  wednesday thursday friday saturday sunday`
    .split(/\s+/)
    .concat(MONTHS)
    .map(stemOf);

/** The terms that tell a time, if the query asks for one. */
export function timeTermsSought(query: string): readonly string[] {
  return ASKS_WHEN.test(query) ? TIME_TERMS : [];
}
