import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TemplatesScreen } from "@/components/templates/templates-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Templates" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "templates");
  return <TemplatesScreen />;
}
