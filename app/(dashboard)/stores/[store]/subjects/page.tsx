import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SubjectsScreen } from "@/components/subjects/subjects-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Subjects" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "subjects");
  return <SubjectsScreen />;
}
