import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActivityScreen } from "@/components/activity/activity-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Activity" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "activity");
  return <ActivityScreen />;
}
