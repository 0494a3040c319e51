import { useKey } from "@/components/ui/use-key";

/** J and K move the focus through the screen's links and buttons that are marked `data-row`. */
export function useRowKeys(): void {
  useKey("j", () => step(1), { repeat: true });
  useKey("k", () => step(-1), { repeat: true });
}

function step(by: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")].filter(
    (row) => !row.closest("details:not([open]) > :not(summary)"),
  );
  const focused = rows.findIndex((row) => row.matches(":focus"));
  rows[Math.max(0, focused + by)]?.focus();
}
