"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

const PLACES = {
  centre:
    "top-4 left-1/2 max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] max-w-xl -translate-x-1/2 rounded-xl border sm:top-[8dvh] sm:max-h-[88dvh] motion-safe:animate-appear",
  right: "inset-y-0 right-0 w-full max-w-160 border-l motion-safe:animate-slide-in",
  left: "inset-y-0 left-0 w-72 border-r motion-safe:animate-appear",
};

/** A group of radio buttons is entered at the one that is chosen. */
const FIELDS = "input:not([type=radio]), input:checked, textarea";

type Props = { title: string; place?: keyof typeof PLACES; onClose: () => void; children: ReactNode };

/** Open while it is rendered. Focus starts in its first field, and returns to where it was. */
export function Dialog({ title, place = "centre", onClose, children }: Props): ReactNode {
  const [opener] = useState(() => globalThis.document?.activeElement);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-scrim motion-safe:animate-appear" />
        <Primitive.Content
          ref={content}
          aria-describedby={undefined}
          className={clsx("fixed z-40 flex flex-col bg-surface shadow-float outline-none", PLACES[place])}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            const field = content.current?.querySelector<HTMLElement>(FIELDS);
            (place === "centre" && field ? field : content.current)?.focus();
          }}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          onInteractOutside={(event) => {
            // A form is not thrown away by a stray click, nor a panel by a click on a toast.
            const onToast = event.target instanceof Element && event.target.closest("[data-sonner-toaster]");
            if (onToast || (place === "centre" && content.current?.querySelector("form")))
              event.preventDefault();
          }}
        >
          <div className="flex min-h-12 shrink-0 items-center justify-between gap-3 border-b py-2 pr-3 pl-5">
            <Primitive.Title className="line-clamp-3 font-semibold wrap-anywhere">{title}</Primitive.Title>
            <Button variant="ghost" size="icon" aria-label="Close" onClick={onClose}>
              <X />
            </Button>
          </div>
          <div className={clsx("min-h-0 flex-1 overflow-y-auto", place !== "left" && "p-5")}>{children}</div>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
