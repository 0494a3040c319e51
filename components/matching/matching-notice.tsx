import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Matching } from "@/lib/contract/recall";
import { useMatching } from "./use-matching";

/** Says why an answer had less than the model's full help. With all of it, there is nothing to say. */
export function MatchingNotice({ answered }: { answered: Matching }): ReactNode {
  const matching = useMatching();
  if (!matching) return null;
  const { state, detail } = matching;
  const isWorking = state === "ready" || state === "catching_up";
  // The status and the answer are fetched apart, so for a moment either may be the newer.
  if (answered === "words+meaning" && state !== "catching_up") return null;
  const isOutdated = answered === "words" && isWorking;
  const text = isOutdated
    ? "This answer is by words alone, as the model was not available at that moment."
    : detail;
  if (state !== "failing") return <p className="-mt-4 text-xs text-muted">{text}</p>;
  return (
    <Notice tone="warn">
      <p className="text-xs">{text}</p>
    </Notice>
  );
}
