import clsx from "clsx";
import type { ReactNode } from "react";
import { Message } from "./message";

const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-block max-w-full shrink-0 truncate rounded-sm px-1.5 py-0.5 align-middle text-xs font-medium",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx("rounded-md px-3 py-2 wrap-anywhere", TONES[tone])}
    >
      {children}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Notice tone="bad">
        <Message text={error.message} />
      </Notice>
    )
  );
}
