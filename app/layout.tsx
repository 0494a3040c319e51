import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { readTheme, THEME_COOKIE } from "@/components/shell/preferences";
import { Providers } from "@/components/shell/providers";

export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Credence", template: "%s · Credence" },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <html lang="en" data-theme={readTheme((await cookies()).get(THEME_COOKIE)?.value)}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
