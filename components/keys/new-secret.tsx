import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import type { CreatedKey } from "@/lib/contract/keys";

export function NewSecret({ created }: { created: CreatedKey }): ReactNode {
  return (
    <div role="status" className="grid gap-3">
      <Notice tone="good">
        The key for {created.key.name} is ready. Copy it now: it is not shown again.
      </Notice>
      <CodeBlock label="Secret key" text={created.secret} />
    </div>
  );
}
