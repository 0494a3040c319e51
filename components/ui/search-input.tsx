import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { Kbd } from "./button";
import { Input } from "./field";
import { useKey } from "./use-key";

/** The screen's search field, which `/` goes to. Enter leaves it, so that the page's keys work again. */
export function SearchInput({ label, ...props }: ComponentProps<"input"> & { label: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useKey("/", () => field.current?.select());
  return (
    <span className="relative grid items-center">
      <Search className="pointer-events-none absolute left-2.5 size-3.5 text-muted" />
      <Input
        ref={field}
        type="search"
        aria-label={label}
        placeholder={label}
        className="peer pl-8"
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        {...props}
      />
      <span
        aria-hidden
        className="pointer-events-none absolute right-2 flex text-muted peer-not-placeholder-shown:hidden peer-focus:hidden max-sm:hidden"
      >
        <Kbd>/</Kbd>
      </span>
    </span>
  );
}
