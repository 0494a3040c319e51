import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PeopleScreen } from "@/components/people/people-screen";
import { requireVisitor } from "../../access";

export const metadata: Metadata = { title: "People" };

export default async function Page(): Promise<ReactNode> {
  const { actor } = await requireVisitor("/people", "administer");
  return <PeopleScreen ownId={actor.id} />;
}
