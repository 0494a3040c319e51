import { dirname } from "node:path";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ConnectScreen } from "@/components/connect/connect-screen";
import { sharedServices } from "@/lib/services";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Connect an agent" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "connect", "govern");
  const root = dirname(dirname(sharedServices().commandPath));
  return <ConnectScreen paths={{ node: process.execPath, root }} />;
}
