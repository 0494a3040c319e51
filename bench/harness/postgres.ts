import { randomBytes } from "node:crypto";
import postgres from "postgres";
import { atEnd } from "./clean-up";
import { startCluster } from "./cluster";
import { findPrograms, type Needs } from "./postgres-programs";

export type BenchDatabase = { url: string; sql: postgres.Sql };

export type Postgres = { description: string; newDatabase(): Promise<BenchDatabase> };

function connectTo(url: string): postgres.Sql {
  const sql = postgres(url, { onnotice: () => {} });
  atEnd(() => sql.end({ timeout: 5 }));
  return sql;
}

/** The benchmarks touch only databases that they create, and drop them at the end. */
export async function openPostgres(needs: Needs): Promise<Postgres> {
  const given = process.env.BENCH_DATABASE_URL;
  const serverUrl = given || (await startCluster(findPrograms(needs))).url;
  const admin = connectTo(serverUrl);
  const show = async (name: string): Promise<string> =>
    (await admin`select current_setting(${name}) as value`)[0]?.value;
  for (const name of ["fsync", "synchronous_commit"]) {
    if ((await show(name)) === "off") throw new Error(`This Postgres is not durable. Turn \`${name}\` on.`);
  }
  if (
    needs.pgvector &&
    (await admin`select from pg_available_extensions where name = 'vector'`).length === 0
  ) {
    throw new Error("The peer needs pgvector. Install it on this server, or unset BENCH_DATABASE_URL.");
  }

  return {
    description: `Postgres ${(await show("server_version")).split(" ")[0]} (durable, shared_buffers ${await show("shared_buffers")})`,
    async newDatabase() {
      const name = `credence_bench_${randomBytes(6).toString("hex")}`;
      await admin`create database ${admin(name)}`;
      if (given) atEnd(() => admin`drop database ${admin(name)} with (force)`);
      const url = new URL(serverUrl);
      url.pathname = name;
      return { url: url.href, sql: connectTo(url.href) };
    },
  };
}
