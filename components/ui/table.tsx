import type { ReactNode } from "react";

type Props = { label: string; head: ReactNode; children: ReactNode };

/** Heads a column of buttons, which needs a name only for a screen reader. */
export function ActionsHeading(): ReactNode {
  return (
    <th className="w-14">
      <span className="sr-only">Actions</span>
    </th>
  );
}

/** Scrolls by itself, by keyboard too, where it does not fit. */
export function Table({ label, head, children }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take focus.
    <section aria-label={label} tabIndex={0} className="relative max-h-[70dvh] overflow-auto rounded-lg">
      <table className="data-table">
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
