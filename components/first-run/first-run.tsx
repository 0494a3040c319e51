import { useQuery } from "@tanstack/react-query";
import { FlaskConical, Library, type LucideIcon, Plug, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Empty, IconTile } from "@/components/ui/states";
import { loadSampleStoreAction } from "@/lib/actions/stores";
import { SAMPLE_STORE } from "@/lib/domain/sample-store";
import { storesQuery } from "@/lib/queries/reads";
import { useAction } from "@/lib/queries/use-action";

const WAYS = [
  {
    icon: Upload,
    title: "Bring what you have",
    text: "JSON, CSV, Markdown or a mem0 export, with a dry run first.",
    section: "import",
    label: "Import a file",
  },
  {
    icon: Plug,
    title: "Start from nothing",
    text: "A key, and commands that remember and recall with it.",
    section: "connect",
    label: "Connect an agent",
  },
];

export function FirstRun(): ReactNode {
  const { name } = useStore();
  const router = useRouter();
  const administers = useMay("administer");
  const governs = useMay("govern");
  const sample = useAction(loadSampleStoreAction, ({ store }) => router.push(storePath(store.name)));
  const loading = sample.isPending || sample.isSuccess;
  const hasSample = useQuery(storesQuery()).data?.some((store) => store.name === SAMPLE_STORE);

  if (!governs) {
    return (
      <Empty icon={Library} title="This store is empty">
        Ask a steward to import a file or connect an agent.
      </Empty>
    );
  }
  return (
    <div className="mx-auto grid w-full max-w-2xl gap-5 py-4 md:py-16">
      <div>
        <h2 className="text-xl font-semibold tracking-tight">This store is empty</h2>
        <p className="mt-1.5 text-muted">
          Agents write memories here. You decide which of them a model gets to read.
        </p>
      </div>
      <ul className="divide-y rounded-lg border">
        {administers && name !== SAMPLE_STORE && (
          <Way
            icon={FlaskConical}
            title="Look around first"
            text="A fictional support team's memory, in a store of its own."
          >
            {hasSample && sample.isIdle ? (
              <ButtonLink href={storePath(SAMPLE_STORE)}>Open the sample store</ButtonLink>
            ) : (
              <Button variant="primary" disabled={loading} onClick={() => sample.mutate()}>
                {loading ? "Loading the sample…" : "Load the sample store"}
              </Button>
            )}
          </Way>
        )}
        {WAYS.map(({ section, label, ...way }) => (
          <Way key={section} {...way}>
            <ButtonLink href={storePath(name, section)}>{label}</ButtonLink>
          </Way>
        ))}
      </ul>
      <ErrorNotice error={sample.error} />
    </div>
  );
}

type WayProps = { icon: LucideIcon; title: string; text: string; children: ReactNode };

function Way({ icon, title, text, children }: WayProps): ReactNode {
  return (
    <li className="grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-3 p-4 sm:grid-cols-[auto_1fr_10.5rem]">
      <IconTile icon={icon} />
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">{text}</p>
      </div>
      <div className="grid max-sm:col-start-2">{children}</div>
    </li>
  );
}
