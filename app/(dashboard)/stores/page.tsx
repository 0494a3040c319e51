import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StoresScreen } from "@/components/stores/stores-screen";
import { requireVisitor } from "../../access";

export const metadata: Metadata = { title: "Stores" };

export default async function Page(): Promise<ReactNode> {
  await requireVisitor("/stores");
  return <StoresScreen />;
}
