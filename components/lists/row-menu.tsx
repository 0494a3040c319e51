import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";

type RowAction = { label: string; danger?: boolean; onSelect: () => void };

/** What can be done with one row of a table. */
export function RowMenu({ name, actions }: { name: string; actions: (RowAction | false)[] }): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  const chosen = useRef<RowAction>(null);
  const offered = actions.filter((action) => action !== false);
  if (offered.length === 0) return null;

  // A dialog returns the focus to where it found it, so it opens only once the button has it back.
  function act(event: Event): void {
    if (!chosen.current) return;
    event.preventDefault();
    trigger.current?.focus();
    chosen.current.onSelect();
    chosen.current = null;
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button
          ref={trigger}
          data-row
          variant="ghost"
          size="icon"
          className="-my-1 align-middle aria-expanded:bg-hover"
          aria-label={`Actions: ${name}`}
        >
          <Ellipsis />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-44 p-1"
          onCloseAutoFocus={act}
        >
          {offered.map((action) => (
            <DropdownMenu.Item
              key={action.label}
              className={clsx("menu-item", action.danger && "text-bad")}
              onSelect={() => {
                chosen.current = action;
              }}
            >
              {action.label}…
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
