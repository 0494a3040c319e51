import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReferenceScreen } from "@/components/reference/reference-screen";
import { requireVisitor } from "../../access";

export const metadata: Metadata = { title: "API reference" };

export default async function Page(): Promise<ReactNode> {
  await requireVisitor("/reference");
  return <ReferenceScreen />;
}
