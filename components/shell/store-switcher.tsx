import { Check, ChevronsUpDown } from "lucide-react";
import Link from "next/link";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import type { Store } from "@/lib/contract/stores";
import { Logo } from "./logo";
import { storePath } from "./paths";

export function StoreSwitcher({ stores, current }: { stores: Store[]; current?: string }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="flex h-8 min-w-0 items-center gap-2 rounded-md px-2 hover:bg-hover md:w-full">
        <Logo />
        <span className="sr-only">Store: </span>
        <span title={current} className="truncate font-semibold">
          {current ?? "None yet"}
        </span>
        <ChevronsUpDown className="ml-auto size-3.5 shrink-0 text-muted" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          className="floating max-h-96 max-w-[min(24rem,90vw)] min-w-52 overflow-y-auto p-1"
        >
          {stores.map(({ name }) => (
            <DropdownMenu.Item key={name} asChild className="menu-item">
              <Link href={storePath(name)}>
                <span className="flex-1 truncate">{name}</span>
                {name === current && <Check className="size-3.5" />}
              </Link>
            </DropdownMenu.Item>
          ))}
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          <DropdownMenu.Item asChild className="menu-item text-muted">
            <Link href="/stores">All stores</Link>
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
