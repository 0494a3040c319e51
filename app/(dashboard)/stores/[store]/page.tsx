import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../access";

export const metadata: Metadata = { title: "Overview" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "");
  return <OverviewScreen />;
}
