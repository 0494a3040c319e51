import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { packageRoot } from "@/db/package-root";

const PAGES = [".", "docs", "bench", "clients/python", "clients/typescript"].flatMap((folder) =>
  readdirSync(join(packageRoot, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);

const tokensOf = (file: string) => new MarkdownIt().parse(readFileSync(file, "utf8"), {});

function linksIn(file: string) {
  return tokensOf(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => String(token.attrGet("href") ?? token.attrGet("src") ?? "") || [])
    .filter((link) => !/^https?:/.test(link));
}

function anchorsIn(file: string) {
  return tokensOf(file)
    .filter((_, at, tokens) => tokens[at - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
}

test.each(PAGES)("each link in %s leads to a file or heading that exists", (page) => {
  const file = join(packageRoot, page);
  const broken = linksIn(file).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? resolve(dirname(file), path) : file;
    return !existsSync(target) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const linked = linksIn(join(packageRoot, "README.md"));
  expect(PAGES.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
});
