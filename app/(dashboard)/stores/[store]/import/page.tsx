import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ImportScreen } from "@/components/import/import-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Import and export" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "import", "govern");
  return <ImportScreen />;
}
