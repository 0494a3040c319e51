"use client";

import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <main className="grid min-h-dvh">
      <DeadEnd title="This page could not be shown" action={<Button onClick={retry}>Try again</Button>}>
        If trying again does not help, check that the server and its database are running, and read its log.
      </DeadEnd>
    </main>
  );
}
