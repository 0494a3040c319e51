import { useQuery } from "@tanstack/react-query";
import { countMemories, formatCount } from "@/components/ui/format";
import type { MatchingStatus } from "@/lib/contract/matching";
import { matchingQuery } from "@/lib/queries/reads";

/** The status in words: `label` and `brief` fit the sidebar, and `detail` is a whole explanation. */
type MatchingView = MatchingStatus & { label: string; brief: string | null; detail: string };

export function useMatching(): MatchingView | undefined {
  const { data: status } = useQuery(matchingQuery());
  return status && { ...status, ...describe(status) };
}

function describe(status: MatchingStatus): Omit<MatchingView, keyof MatchingStatus> {
  const { state, cause, download, waiting } = status;
  const byWords = (brief: string | null, detail: string): ReturnType<typeof describe> => ({
    label: "Matching by words",
    brief,
    detail,
  });
  const byMeaning = (brief: string | null, detail: string): ReturnType<typeof describe> => ({
    label: "Matching by meaning",
    brief,
    detail,
  });
  switch (state) {
    case "off":
      return byWords(
        null,
        "Recall is by words alone, because the server was started with CREDENCE_EMBEDDINGS=off.",
      );
    case "downloading":
      return byWords(
        `Downloading model, ${Math.floor((100 * (download?.received ?? 0)) / (download?.total || 1))}%`,
        "Recall is by words alone while the model downloads, which happens once.",
      );
    case "loading":
      return byWords("Starting the model", "Recall is by words alone while the model starts.");
    case "failing":
      return byWords(
        "Model unavailable",
        `Recall is by words alone for now, and Credence keeps trying the model. ${cause}`,
      );
    case "catching_up":
      return byMeaning(
        `${formatCount(waiting)} still to read`,
        `The model has ${countMemories(waiting)} on this server still to read. Until it has read one, only words match it.`,
      );
    case "ready":
      return byMeaning(
        null,
        "Recall matches by words and by meaning, so “what should I cook?” can find “Is vegetarian”.",
      );
  }
}
