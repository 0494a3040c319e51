import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/db/package-root";
import { figure } from "./harness/report";
import type { Timing } from "./harness/timing";

export type Series = { name: string; points: (Timing & { size: number })[] };

const FILE = "docs/images/recall-speed.svg";
const [WIDTH, HEIGHT] = [760, 420];
const [LEFT, RIGHT, TOP, BOTTOM] = [84, 730, 104, 360];
const COLOURS = ["#b45309", "#0f766e", "#4f46e5"];
const [INK, FAINT, RULE] = ["#1f2328", "#59636e", "#e1e4e8"];

function text(x: number, y: number, words: string, attributes = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

/** Both axes are logarithmic. It has its own background, as an image cannot know the theme of its page. */
function plot(series: readonly Series[]): string {
  const all = series.flatMap(({ points }) => points);
  const sizes = [...new Set(all.map(({ size }) => size))];
  const lowest = Math.floor(Math.log10(Math.min(...all.map(({ p50 }) => p50)) / 1.3));
  const highest = Math.ceil(Math.log10(Math.max(...all.map(({ p95 }) => p95))));
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const x = (size: number): number =>
    Math.round(LEFT + 60 + ((RIGHT - LEFT - 130) * Math.log(size / fewest)) / Math.log(most / fewest));
  const y = (ms: number): number =>
    Math.round(BOTTOM - ((BOTTOM - TOP) * (Math.log10(ms) - lowest)) / (highest - lowest));

  const rules = Array.from({ length: highest - lowest + 1 }, (_, at) => 10 ** (lowest + at)).flatMap((ms) => [
    `<path d="M${LEFT} ${y(ms)}H${RIGHT}" stroke="${RULE}"/>`,
    text(LEFT - 8, y(ms) + 4, `${figure(ms)} ms`, 'text-anchor="end"'),
  ]);
  const lines = series.flatMap(({ name, points }, at) => {
    const paint = `fill="${COLOURS[at]}" font-weight="600"`;
    const stroke = `stroke="${COLOURS[at]}" fill="none"`;
    // The last series is the lowest, so its figures go beneath it.
    const [right, down, anchor] = at === series.length - 1 ? [0, 20, "middle"] : [-9, -7, "end"];
    return [
      `<circle cx="${29 + at * 230}" cy="78" r="5" fill="${COLOURS[at]}"/>`,
      text(40 + at * 230, 82, name, paint),
      `<polyline points="${points.map(({ size, p50 }) => `${x(size)},${y(p50)}`).join(" ")}" ${stroke} stroke-width="2.5"/>`,
      ...points.flatMap(({ size, p50, p95 }) => [
        `<path d="M${x(size)} ${y(p50)}V${y(p95)}m-4 0h8" ${stroke}/>`,
        `<circle cx="${x(size)}" cy="${y(p50)}" r="4" fill="${COLOURS[at]}"/>`,
        text(x(size) + right, y(p50) + down, figure(p50), `${paint} text-anchor="${anchor}"`),
      ]),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${FAINT}">`,
    "<title>The time of one recall, by the number of memories</title>",
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${HEIGHT - 1}" rx="10" fill="#fff" stroke="${RULE}"/>`,
    text(24, 34, "The time of one recall", `font-size="17" font-weight="600" fill="${INK}"`),
    text(24, 54, "Medians, with a whisker up to p95, on a log scale. Lower is faster."),
    ...rules,
    ...sizes.map((size) => text(x(size), BOTTOM + 22, figure(size), 'text-anchor="middle"')),
    text((LEFT + RIGHT) / 2, BOTTOM + 44, "Memories in one subject", 'text-anchor="middle"'),
    ...lines,
    "</svg>\n",
  ].join("\n");
}

export function writePlot(series: readonly Series[]): void {
  writeFileSync(join(packageRoot, FILE), plot(series));
  console.log(`\nWrote ${FILE}.`);
}
