"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";
import type { Store } from "@/lib/contract/stores";
import { storeQuery } from "@/lib/queries/reads";

const StoreContext = createContext<Store | null>(null);

export function StoreProvider({ initial, children }: { initial: Store; children: ReactNode }): ReactNode {
  const { data } = useQuery({ ...storeQuery(initial.name), initialData: { store: initial } });
  return <StoreContext value={data?.store ?? initial}>{children}</StoreContext>;
}

/** The store that the URL names, with its policy kept fresh. */
export function useStore(): Store {
  const store = use(StoreContext);
  if (!store) throw new Error("useStore needs a page of a store around it.");
  return store;
}
