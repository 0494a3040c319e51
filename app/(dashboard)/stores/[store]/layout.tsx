import type { ReactNode } from "react";
import { StoreProvider } from "@/components/shell/current-store";
import { requireStore, visitor } from "../../../access";

type Props = { params: Promise<{ store: string }>; children: ReactNode };

export default async function StoreLayout({ params, children }: Props): Promise<ReactNode> {
  const context = await visitor();
  // The page redirects to sign-in.
  if (!context) return children;
  return (
    <StoreProvider initial={await requireStore(context, (await params).store)}>{children}</StoreProvider>
  );
}
