import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { syncPath } from "./durable-pglite";
import { diskFull } from "./failure";

/** The major version inside the pinned PGlite. A test fails if an upgrade changes it. */
export const POSTGRES_MAJOR = "19";
/** A new cluster takes 40 MB. PGlite does not notice a file that it could write only in part. */
const ROOM_FOR_CLUSTER = 48 * 1024 * 1024;

/** Creates the cluster if there is none, and refuses one that this Postgres cannot open. */
export async function prepareCluster(cluster: string): Promise<void> {
  if (!existsSync(cluster)) await createCluster(cluster);
  const versionFile = join(cluster, "PG_VERSION");
  if (!existsSync(versionFile)) {
    throw new Error(`${cluster} is not a whole database (it has no PG_VERSION); restore it or move it away.`);
  }
  const major = readFileSync(versionFile, "utf8").trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `${cluster} holds Postgres ${major} data and this release embeds Postgres ${POSTGRES_MAJOR}; open it with the release of Credence that wrote it.`,
    );
  }
}

/** Built aside and renamed, so that a kill leaves either a whole cluster or none. */
async function createCluster(cluster: string): Promise<void> {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  const { blocks, bavail, bsize } = statfsSync(dirname(cluster));
  // Some file systems report no size at all.
  if (blocks > 0 && bavail * bsize < ROOM_FOR_CLUSTER) throw diskFull(dirname(cluster));
  await (await PGlite.create(draft)).close();
  for (const entry of readdirSync(draft, { recursive: true, encoding: "utf8" })) syncPath(join(draft, entry));
  syncPath(draft);
  renameSync(draft, cluster);
  syncPath(dirname(cluster));
}
