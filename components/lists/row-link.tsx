import Link from "next/link";
import type { ReactNode } from "react";

/** A name that opens its row, and covers it. The row, and any other link in it, must be `relative`. */
export function RowLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link
      data-row
      href={href}
      prefetch={false}
      title={children}
      className="block min-w-0 truncate font-medium outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid"
    >
      {children}
    </Link>
  );
}
