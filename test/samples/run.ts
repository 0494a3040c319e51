import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "@/db/package-root";

export const tool = (name: string) => join(packageRoot, "node_modules/.bin", name);

/** Runs a script as a person would in a new terminal, and gives its stdout. Any failure throws. */
export async function shell(script: string, cwd: string, options: { env?: object; input?: string } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^CREDENCE_|^npm_|_PROXY$/i.test(name));
  const quietNpm = {
    npm_config_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
  const env = {
    ...Object.fromEntries(inherited),
    ...quietNpm,
    ...options.env,
  } as unknown as NodeJS.ProcessEnv;
  const running = promisify(execFile)("sh", ["-ec", script], { cwd, env });
  // A script that reads no input may have ended already.
  running.child.stdin?.on("error", () => {}).end(options.input);
  const { stdout } = await running.catch((error) => {
    throw Object.assign(error, { message: error.message + error.stdout });
  });
  return stdout;
}
