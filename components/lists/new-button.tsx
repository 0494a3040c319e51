import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function NewButton({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <Button variant="primary" size="small" onClick={onClick}>
      <Plus />
      {children}
    </Button>
  );
}
