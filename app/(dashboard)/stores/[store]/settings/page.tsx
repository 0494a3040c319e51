import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SettingsScreen } from "@/components/settings/settings-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Floor and policy" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "settings");
  return <SettingsScreen />;
}
