import type { Metadata } from "next";
import type { ReactNode } from "react";
import { KeysScreen } from "@/components/keys/keys-screen";
import { requireVisitor } from "../../access";

export const metadata: Metadata = { title: "Keys" };

export default async function Page(): Promise<ReactNode> {
  await requireVisitor("/keys", "govern");
  return <KeysScreen />;
}
