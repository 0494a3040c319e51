import type { ReactNode } from "react";

/** A message from the server, which marks names of fields and values with backticks. All of it stays text. */
export function Message({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a message may name the same thing twice.
      <code key={index} className="font-mono text-[0.92em]">
        {part}
      </code>
    ),
  );
}
