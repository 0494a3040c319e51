import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuthorsScreen } from "@/components/authors/authors-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Authors" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "authors");
  return <AuthorsScreen />;
}
