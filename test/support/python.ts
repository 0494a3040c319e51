import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensurePython, NO_PYTHON } from "../../scripts/python.mjs";

/**
 * The Python of a venv that has `credence_client` and the pinned tools. It is null where there is none, so
 * use `test.skipIf(!python)`; under TEST_REQUIRE_SERVERS the import fails instead.
 */
export const python = await ensurePython();

/** Runs that Python to its end, with none of the developer's own Credence settings or proxies. */
export async function runPython(
  args: string[],
  options: { env?: Record<string, string>; cwd?: string } = {},
) {
  if (!python) throw new Error(`This test cannot run: ${NO_PYTHON}.`);
  const inherited = Object.entries(process.env).filter(([name]) => !/^CREDENCE_|_PROXY$/i.test(name));
  const env = { ...Object.fromEntries(inherited), PYTHONUTF8: "1", ...options.env } as unknown;
  const child = spawn(python, args, { cwd: options.cwd, env: env as NodeJS.ProcessEnv });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  const [code] = await once(child, "close");
  return { code: code as number | null, ...printed };
}
