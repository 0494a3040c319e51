import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempFolder } from "./clean-up";

export type Needs = { pgvector: boolean };

const DEBIAN = "/usr/lib/postgresql";

function hasPgvector(programs: string): boolean {
  const { stdout } = spawnSync(join(programs, "pg_config"), ["--sharedir"], { encoding: "utf8" });
  return Boolean(stdout) && existsSync(join(stdout.trim(), "extension/vector.control"));
}

/** Into a folder that lasts one run: micromamba keeps its own cache of the packages. */
function fetchWithPgvector(): string | undefined {
  if (spawnSync("micromamba", ["--version"]).error) return undefined;
  console.error("Fetching Postgres and pgvector from conda-forge.");
  const folder = tempFolder();
  // Under root, Postgres runs as another user.
  chmodSync(folder, 0o755);
  const prefix = join(folder, "postgres");
  const programs = join(prefix, "bin");
  const packages = ["postgresql=18", "pgvector=0.8"];
  spawnSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  return hasPgvector(programs) ? programs : undefined;
}

/** The folder that holds `initdb` and `pg_ctl`, if this machine has one. */
export function installedPrograms({ pgvector }: Needs): string | undefined {
  const { BENCH_POSTGRES_BIN: named, PATH = "" } = process.env;
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = named
    ? [named]
    : [...PATH.split(delimiter), ...versions.map((v) => join(DEBIAN, v, "bin"))];
  return folders.find((folder) => existsSync(join(folder, "initdb")) && (!pgvector || hasPgvector(folder)));
}

export function findPrograms({ pgvector }: Needs): string {
  const found =
    installedPrograms({ pgvector }) ?? (process.env.BENCH_POSTGRES_BIN ? undefined : fetchWithPgvector());
  if (found) return found;
  throw new Error(
    `Found no Postgres${pgvector ? " with pgvector" : ""}. Set BENCH_POSTGRES_BIN to the folder of its programs, or BENCH_DATABASE_URL to a server, or leave both unset with micromamba on PATH.`,
  );
}
