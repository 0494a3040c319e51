import { afterAll, beforeAll, beforeEach } from "vitest";
import { cleanUp } from "@/bench/harness/clean-up";
import { type FragilePostgres, startFragilePostgres } from "@/bench/harness/outage/postgres";
import { installedPrograms } from "@/bench/harness/postgres-programs";
import { skipOrFail } from "@/test/servers/cluster";

/** One cluster for the file, which its tests may crash. They are skipped where Postgres is not installed. */
export function fragileCluster() {
  const programs = installedPrograms({ pgvector: false });
  let cluster: FragilePostgres;
  beforeAll(async () => {
    if (programs) cluster = await startFragilePostgres(programs);
  });
  beforeEach((context) => {
    if (!programs) skipOrFail(context, "Postgres is not installed");
  });
  afterAll(cleanUp);
  return () => cluster;
}
