import Link from "next/link";
import { type ReactNode, useState } from "react";
import { QuarantineDialog } from "@/components/quarantine/quarantine-dialog";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import type { Memory } from "@/lib/contract/memories";

export function AuthorFact({ memory: { store, author, withheld } }: { memory: Memory }): ReactNode {
  const governs = useMay("govern");
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Link className="link" href={storePath(store, "authors", { author: author.id })}>
        {author.name}
      </Link>
      {governs && !withheld.includes("quarantined") && (
        <Button size="small" className="-my-1" onClick={() => setAsking(true)}>
          Quarantine…
        </Button>
      )}
      {asking && <QuarantineDialog store={store} author={author} onClose={() => setAsking(false)} />}
    </>
  );
}
