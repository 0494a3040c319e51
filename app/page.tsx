import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { storePath } from "@/components/shell/paths";
import { preferredStore, STORE_COOKIE } from "@/components/shell/preferences";
import { LIMITS } from "@/lib/contract/limits";
import { listStores } from "@/lib/operations/stores/list";
import { requireVisitor } from "./access";

export default async function HomePage(): Promise<never> {
  const { rows } = await listStores(await requireVisitor("/"), { limit: LIMITS.page });
  const store = preferredStore(rows, (await cookies()).get(STORE_COOKIE)?.value);
  redirect(store ? storePath(store) : "/stores");
}
