import type { Summary } from "@/db/backup/format";

const ONE_OF = { stores: "store", memories: "memory", keys: "key", people: "person" };

/** Such as "1 store, 1,200 memories, 3 keys and 2 people". */
export function describeContents({ rows }: Summary): string {
  const counts = Object.entries(ONE_OF).map(([table, one]) => {
    const count = rows[table] ?? 0;
    return `${count.toLocaleString("en")} ${count === 1 ? one : table}`;
  });
  return new Intl.ListFormat("en-GB").format(counts);
}
