"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <main className="m-auto grid min-h-dvh max-w-sm content-center justify-items-center gap-2 px-6 text-center">
      <h1 className="text-lg font-semibold">This page could not be shown</h1>
      <p className="mb-3 text-muted">
        If trying again does not help, check that the server and its database are running, and read its log.
      </p>
      <Button onClick={retry}>Try again</Button>
    </main>
  );
}
