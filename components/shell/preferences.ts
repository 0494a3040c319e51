export const THEME_COOKIE = "credence-theme";
export const STORE_COOKIE = "credence-store";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export function readTheme(value: string | undefined): Theme {
  return THEMES.find((theme) => theme === value) ?? "system";
}

/** The first of the wanted stores that exists, or else any. */
export function preferredStore(
  stores: { name: string }[],
  ...wanted: (string | undefined)[]
): string | undefined {
  return (
    [...wanted, "default"].find((name) => stores.some((store) => store.name === name)) ?? stores[0]?.name
  );
}

/** Kept in a cookie, so that the server's first paint is already right. */
export function savePreference(cookie: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
  document.cookie = `${cookie}=${encodeURIComponent(value)}; Path=/; Max-Age=31536000; SameSite=Lax`;
}
