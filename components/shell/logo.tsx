import type { ReactNode } from "react";

export function Logo({ size = 22 }: { size?: number }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true" className="shrink-0">
      <rect width="24" height="24" rx="6" className="fill-solid" />
      <path
        d="M16.2 8.3a5.3 5.3 0 1 0 0 7.4M12 12h6"
        strokeWidth="2.2"
        strokeLinecap="round"
        className="fill-none stroke-on-solid"
      />
    </svg>
  );
}
