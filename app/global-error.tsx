"use client";

import "./globals.css";
import type { ReactNode } from "react";
import ErrorPage from "./error";

/** Next's own page for a failed layout has inline styles, which the content security policy refuses. */
export default function GlobalError({ retry }: { retry: () => void }): ReactNode {
  return (
    <html lang="en">
      <body>
        <ErrorPage retry={retry} />
      </body>
    </html>
  );
}
