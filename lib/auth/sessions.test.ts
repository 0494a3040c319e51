import { afterAll, beforeAll, expect, test } from "vitest";
import { firstAdminLink } from "@/lib/operations/people/first-admin";
import { joinByInvitation } from "@/lib/operations/people/join";
import { setPasswordByLink } from "@/lib/operations/people/reset-password";
import { createServices } from "@/lib/services";
import { openTestApi, type TestApi } from "@/test/support/api";

const ana = { email: "ana@example.com", password: "a long password" };

let api: TestApi;
let cookie: string;
beforeAll(async () => {
  api = await openTestApi();
  const token = (await firstAdminLink(api.services))?.split("/").at(-1);
  await joinByInvitation(api.services, { token, name: "Ana", ...ana });
  cookie = await signIn();
});
afterAll(() => api.close());

async function signIn(input = ana, client = "192.0.2.1") {
  const cookies = await api.services.sessions.signIn(input, client);
  return cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join("; ");
}

const another = (options = {}) => createServices({ ...api.services, adminKey: api.adminKey, ...options });

test("a sign-in lasts until its sign-out, whatever the case of the email", async () => {
  const own = await signIn({ ...ana, email: " Ana@Example.com " });
  expect(await api.services.sessions.actorFor(own)).toMatchObject({
    name: "Ana",
    kind: "person",
    role: "admin",
  });
  expect(await api.services.sessions.signOut(own)).toMatchObject(
    expect.arrayContaining([expect.objectContaining({ value: "" })]),
  );
  expect(await api.services.sessions.actorFor(own)).toBeNull();
});

test("a wrong password and an unknown email get the same answer", async () => {
  const wrong = await signIn({ ...ana, password: "not the password" }).catch((error) => error);
  expect(wrong.code).toBe("unauthenticated");
  await expect(signIn({ ...ana, email: "bo@example.com" })).rejects.toEqual(wrong);
});

test("failed sign-ins stop one address, and not the account's owner", async () => {
  const guess = () => signIn({ ...ana, password: "a guess" }, "192.0.2.9").catch((error) => error.code);
  const codes = await Promise.all(Array.from({ length: 12 }, guess));
  expect(codes.filter((code) => code === "rate_limited")).toHaveLength(2);
  expect(await signIn()).toContain("credence.session_token=");
});

test("an email takes only so many guesses, from however many addresses", async () => {
  const guess = (_: unknown, at: number) =>
    signIn({ email: "cy@example.com", password: "a guess" }, `198.51.100.${at}`).catch((error) => error);
  const refused = (await Promise.all(Array.from({ length: 31 }, guess))).filter(
    ({ code }) => code === "rate_limited",
  );
  expect(refused).toMatchObject([{ details: { retry_after: expect.any(Number) } }]);
});

test("dead links stop one address, whether it joins or sets a password, and slips of form do not", async () => {
  const { services } = api;
  const follow = (client: string, use: () => Promise<unknown>) =>
    services.sessions.followLink(client, use).catch((error) => error.code);
  const join = () => joinByInvitation(services, { token: "guess", name: "Bo", ...ana });
  const reset = (password = ana.password) => setPasswordByLink(services, { token: "guess", password });
  for (let round = 0; round < 5; round++) {
    expect(await follow("192.0.2.7", () => reset("short"))).toBe("invalid_input");
    expect(await follow("192.0.2.7", join)).toBe("not_found");
    expect(await follow("192.0.2.7", reset)).toBe("not_found");
  }
  expect(await follow("192.0.2.7", join)).toBe("rate_limited");
  expect(await follow("192.0.2.8", join)).toBe("not_found");
});

test("a failing database is no wrong guess, and no sign-out", async () => {
  const own = await signIn();
  await api.sql`alter table accounts rename to misplaced`;
  for (let attempt = 0; attempt < 11; attempt++) await expect(signIn(ana, "192.0.2.6")).rejects.toThrow();
  await api.sql`alter table misplaced rename to accounts`;
  expect(await signIn(ana, "192.0.2.6")).toContain("credence.session_token=");

  await api.sql`create rule kept as on delete to sessions do instead nothing`;
  await expect(api.services.sessions.signOut(own)).rejects.toMatchObject({ code: "unavailable" });
  await api.sql`drop rule kept on sessions`;
});

test("processes on one database agree on the secret, unless one is given its own", async () => {
  expect(await (await another()).sessions.actorFor(cookie)).toMatchObject({ name: "Ana" });
  expect(await (await another({ secret: "s".repeat(32) })).sessions.actorFor(cookie)).toBeNull();
});

test("the cookie is hidden from scripts, and Secure only over HTTPS", async () => {
  const [plain] = await api.services.sessions.signIn(ana, "192.0.2.1");
  expect(plain?.options).toMatchObject({ httpOnly: true, sameSite: "lax", path: "/" });
  expect(plain?.options.secure).toBeFalsy();
  const { sessions } = await another({ publicUrl: "https://memory.example.com" });
  expect((await sessions.signIn(ana, "192.0.2.1"))[0]?.options.secure).toBe(true);
});

test("the API takes the cookie, but a change only from the dashboard's own origin", async () => {
  const change = async (headers: object) =>
    (await api.call("PATCH", "/v1/stores/default", { key: null, headers: { cookie, ...headers } })).status;
  expect((await api.call("GET", "/v1/stores", { key: null, headers: { cookie } })).status).toBe(200);
  expect(await change({ origin: api.url })).toBe(200);
  expect(await change({})).toBe(403);
  for (const origin of ["https://elsewhere.example", "http://127.0.0.1:1", "null"]) {
    expect(await change({ origin }), origin).toBe(403);
  }
});

test("a wrong key does not fall back on the cookie, and a damaged cookie is no sign-in", async () => {
  expect((await api.call("GET", "/v1/stores", { key: "wrong", headers: { cookie } })).status).toBe(401);
  for (const damaged of [cookie.replace("=", "=x"), "credence.session_token=%ZZ.%00", "=;;"]) {
    expect((await api.call("GET", "/v1/stores", { key: null, headers: { cookie: damaged } })).status).toBe(
      401,
    );
  }
});

test("a session ends when it expires", async () => {
  await api.sql`update sessions set expires_at = now() - interval '1 minute'`;
  expect(await api.services.sessions.actorFor(cookie)).toBeNull();
});
