import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./freshness.mjs";

export const pythonClient = join(root, "clients", "python");
export const pythonCache = join(root, "node_modules", ".cache", "python");
export const NO_PYTHON = "there is no Python 3.11 or later with venv";

const venv = join(pythonCache, "venv");
const python = join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
const requirements = join(pythonClient, "requirements-dev.txt");
const ABANDONED_AFTER_MS = 300_000;

/** The tools need 3.11, though the client does not. Debian ships `ensurepip` apart, and a venv needs it. */
function findPython() {
  const check = "import sys, ensurepip, venv; assert sys.version_info >= (3, 11); print(sys.version)";
  for (const command of ["python3", "python"]) {
    const { status, stdout } = spawnSync(command, ["-c", check], { encoding: "utf8" });
    if (status === 0) return { command, version: stdout };
  }
  return null;
}

/**
 * Test files run side by side, and only one of them may make the venv.
 * @param {() => void} work
 */
async function alone(work) {
  const lock = join(pythonCache, "lock");
  mkdirSync(pythonCache, { recursive: true });
  while (!mkdirSync(lock, { recursive: true })) {
    const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - since > ABANDONED_AFTER_MS) rmSync(lock, { recursive: true, force: true });
    await sleep(250);
  }
  try {
    work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/**
 * The Python of a venv that has the pinned tools and the checkout's client, or null without Python.
 * @returns {Promise<string | null>}
 */
export async function ensurePython() {
  const found = findPython();
  if (!found && process.env.TEST_REQUIRE_SERVERS) throw new Error(`Python is required, but ${NO_PYTHON}.`);
  if (!found) return null;

  const stamp = join(venv, "made-from");
  const madeFrom = [root, found.version, readFileSync(requirements, "utf8")].join("\n");
  await alone(() => {
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === madeFrom) return;
    console.log("Installing the Python tools, once.");
    const install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"];
    execFileSync(found.command, ["-m", "venv", "--clear", venv], { stdio: "inherit" });
    execFileSync(python, [...install, "-r", requirements], { stdio: "inherit" });
    execFileSync(python, [...install, "--no-build-isolation", "-e", pythonClient], { stdio: "inherit" });
    writeFileSync(stamp, madeFrom);
  });
  return python;
}
