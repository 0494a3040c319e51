import { useEffect, useState } from "react";

/** The text once typing has paused. */
export function useDebounced(text: string, milliseconds = 120): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), milliseconds);
    return () => clearTimeout(timer);
  }, [text, milliseconds]);
  return settled;
}
