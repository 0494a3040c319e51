import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PreviewScreen } from "@/components/preview/preview-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Note preview" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "preview");
  return <PreviewScreen />;
}
