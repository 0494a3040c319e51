import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { root } from "./freshness.mjs";

const REQUIRED = [
  "LICENSE",
  "clients/typescript/package.json",
  "clients/typescript/dist/credence.js",
  "clients/python/src/credence_client/__init__.py",
  "clients/python/pyproject.toml",
];
const UNWANTED = [
  /(?<!\.d)\.tsx?$/,
  /\.(test|spec)\.\w+$|(^|\/)(tests?|e2e|bench|__pycache__|node_modules)\//,
  /(^|\/)\.(env|venv|npmrc)|^\.next\/(cache|dev)\/|\.map$/,
];

/**
 * What is wrong with the files of the installed package, a line each.
 * @param {string} installed
 * @returns {string[]}
 */
export function faultsInContents(installed) {
  const files = readdirSync(installed, { recursive: true, encoding: "utf8" }).filter(
    (file) => !file.startsWith("node_modules/") && statSync(join(installed, file)).isFile(),
  );
  const read = (/** @type {string} */ file) => readFileSync(join(installed, file), "utf8");
  const { dependencies } = JSON.parse(read("package.json"));
  // With quotes around it, a short name such as /app cannot match a part of another path.
  const buildFolder = [`"${root}`, `"${root.slice(0, -1)}"`, `file://${root}`];

  return [
    ...REQUIRED.filter((file) => !files.includes(file)).map((file) => `${file} is missing.`),
    ...files
      .filter((file) => UNWANTED.some((pattern) => pattern.test(file)))
      .map((file) => `${file} should not be packed.`),
    ...files
      .filter((file) => buildFolder.some((spelling) => read(file).includes(spelling)))
      .map((file) => `${file} names the folder that it was built in.`),
    // Commands load lazily, so running a few of them would not find every package that is missing.
    ...files
      .filter((file) => file.startsWith("dist/"))
      .flatMap((file) => importedPackages(read(file)))
      .filter((name) => !(name in dependencies))
      .map((name) => `The command imports ${name}, which is not in "dependencies".`),
    ...(existsSync(join(root, ".next/node_modules"))
      ? ["The dashboard loads a package through a link in .next/node_modules, and npm packs no links."]
      : []),
  ];
}

/**
 * @param {string} bundle
 * @returns {string[]}
 */
function importedPackages(bundle) {
  return [...bundle.matchAll(/(?:^(?:import .*|\}) from |^import |await import\()"([^."][^"]*)"/gm)]
    .map(([, specifier = ""]) => specifier)
    .filter((specifier) => !isBuiltin(specifier))
    .map((specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"));
}
