import type { ReactNode } from "react";

export function Examples({ bodies }: { bodies: readonly string[] }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-0.5 border-l-2 pl-2.5 text-xs text-muted">
      {[...new Set(bodies)].map((body) => (
        <p key={body} className="line-clamp-2 wrap-anywhere">
          {body}
        </p>
      ))}
    </div>
  );
}
