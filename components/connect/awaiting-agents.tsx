import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

type Props = { title: string; icon: LucideIcon; children: ReactNode };

/** The empty state of a list that agents fill. */
export function AwaitingAgents({ title, icon, children }: Props): ReactNode {
  const { name } = useStore();
  const connect = useMay("govern") && (
    <ButtonLink href={storePath(name, "connect")}>Connect an agent</ButtonLink>
  );
  return (
    <Empty title={title} icon={icon} action={connect}>
      {children}
    </Empty>
  );
}
