import { useHotkeys } from "react-hotkeys-hook";

type Options = { enabled?: boolean; repeat?: boolean };

/** A key of the page. It is ignored while typing or under a dialog or menu, and acts once when held. */
export function useKey(key: string, act: () => void, { enabled = true, repeat = false }: Options = {}): void {
  useHotkeys(key, () => act(), {
    enabled,
    useKey: true,
    preventDefault: true,
    enableOnFormTags: false,
    // Which modifiers type `?` or `/` depends on the layout.
    ignoreModifiers: true,
    ignoreEventWhen: (event) =>
      event.key.toLowerCase() !== key ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (event.repeat && !repeat) ||
      document.querySelector("[role=dialog], [role=menu]") !== null,
  });
}
