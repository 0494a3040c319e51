"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "./button";

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied", { id: "copy" });
  } catch {
    toast.error("The browser did not allow copying. Select the text and copy it by hand.");
  }
}

/** `children` is the same text with styling, where plain text is hard to read. */
type Props = { label: string; text: string; children?: ReactNode };

export function CodeBlock({ label, text, children }: Props): ReactNode {
  return (
    <figure aria-label={label} className="min-w-0 rounded-md border bg-subtle">
      <figcaption className="flex items-center justify-between gap-2 border-b py-0.5 pr-1 pl-3 text-xs text-muted">
        {label}
        <Button variant="ghost" size="small" aria-label={`Copy: ${label}`} onClick={() => copy(text)}>
          <Copy />
          Copy
        </Button>
      </figcaption>
      <pre className="verbatim p-3 text-xs leading-5">{children ?? text}</pre>
    </figure>
  );
}
