import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { useKey } from "./use-key";

type Props = ComponentProps<typeof Button> & { hotkey: string; act: () => void };

/** One definition for a key and its button, so that neither works without the other. */
export function KeyButton({ act, ...props }: Props): ReactNode {
  useKey(props.hotkey.toLowerCase(), act, { enabled: !props.disabled });
  // Enter, held on the focused button, would click it for one item after another.
  return (
    <Button
      onClick={act}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      {...props}
    />
  );
}
