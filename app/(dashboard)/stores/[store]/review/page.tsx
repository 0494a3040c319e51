import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReviewScreen } from "@/components/review/review-screen";
import { requireStoreVisitor, type StorePageProps } from "../../../../access";

export const metadata: Metadata = { title: "Review" };

export default async function Page(props: StorePageProps): Promise<ReactNode> {
  await requireStoreVisitor(props, "review");
  return <ReviewScreen />;
}
