import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { openTestApi, type TestApi } from "@/test/support/api";
import { addPerson, PASSWORD, signIn, tokenOf } from "@/test/support/people";
import { changeRole } from "./change-role";
import { findInvitation } from "./invitation";
import { invitePerson } from "./invite";
import { joinByInvitation } from "./join";
import { removePerson } from "./remove";
import { findPersonToReset, setPasswordByLink } from "./reset-password";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
beforeEach(async () => {
  await api.sql`truncate people, invitations, ledger cascade`;
});
afterAll(() => api.close());

const invite = async (as = {}) =>
  tokenOf((await api.call("POST", "/v1/invitations", { ...as, body: { role: "admin" } })).body.link);
const reset = async (id: string, as = {}) =>
  tokenOf((await api.call("POST", `/v1/people/${id}/password-reset`, as)).body.link);
const setRole = (id: string, role: string) => api.call("PATCH", `/v1/people/${id}`, { body: { role } });
const remove = (id: string) => api.call("DELETE", `/v1/people/${id}`);
const join = (token: string, email: string) =>
  joinByInvitation(api.services, { token, name: "Bo", email, password: PASSWORD });
const pending = async () => (await api.call("GET", "/v1/invitations")).body.rows;

test("a role change and a removal hold on the next request, and the ledger tells it without an email", async () => {
  const ana = await addPerson(api, "steward");
  const listKeys = async () => (await api.call("GET", "/v1/keys", ana.as)).status;
  expect(await listKeys()).toBe(200);
  await setRole(ana.id, "viewer");
  await setRole(ana.id, "viewer");
  expect(await listKeys()).toBe(403);
  await reset(ana.id);
  await remove(ana.id);
  expect([...(await api.sql`select action, details from ledger order by seq`)]).toMatchObject([
    { action: "invite_person", details: { role: "steward" } },
    { action: "add_person", details: { name: "Ana" } },
    { action: "change_role", details: { name: "Ana", from: "steward", to: "viewer" } },
    { action: "reset_password", details: { name: "Ana" } },
    { action: "remove_person", details: { name: "Ana" } },
  ]);
  expect(JSON.stringify(await api.sql`select * from ledger`)).not.toContain(ana.email);

  const bo = await addPerson(api, "viewer");
  await remove(bo.id);
  expect((await api.call("GET", "/v1/stores", bo.as)).status).toBe(401);
  await expect(signIn(api, bo.email)).rejects.toMatchObject({ code: "unauthenticated" });
  await join(await invite(), bo.email);
});

test("a link is stored hashed, survives a taken email, and works once", async () => {
  const { email } = await addPerson(api, "viewer");
  const token = await invite();
  expect(JSON.stringify([await pending(), await api.sql`select * from invitations, ledger`])).not.toContain(
    token,
  );
  await expect(join(token, email)).rejects.toMatchObject({ code: "already_exists" });
  await Promise.allSettled([join(token, "bo@example.com"), join(token, "cy@example.com")]);
  expect((await api.call("GET", "/v1/people")).body.rows).toMatchObject([
    { role: "viewer" },
    { role: "admin" },
  ]);
  expect(await pending()).toEqual([]);
});

test("a revoked or expired invitation is neither listed nor usable", async () => {
  const [expired, revoked] = [await invite(), await invite()];
  await api.call("DELETE", `/v1/invitations/${(await pending())[0].id}`);
  expect(await findInvitation(api.services, revoked)).toBeNull();
  expect(await findInvitation(api.services, expired)).not.toBeNull();
  await api.sql`update invitations set expires_at = now() - interval '1 minute'`;
  expect([await findInvitation(api.services, expired), await pending()]).toEqual([null, []]);
});

test("the last admin is neither removed nor demoted", async () => {
  const { id } = await addPerson(api, "admin");
  for (const answer of [await remove(id), await setRole(id, "steward")]) {
    expect([answer.status, answer.body.error.code]).toEqual([409, "invalid_transition"]);
  }
});

test.each(["each other", "themselves"])("two admins who act on %s at once leave one admin", async (whom) => {
  const [ana, bo] = [await addPerson(api, "admin"), await addPerson(api, "admin")];
  const [anasTarget, bosTarget] = whom === "each other" ? [bo, ana] : [ana, bo];
  const demote = (context, id) => changeRole(context, id, { role: "viewer" });
  for (const act of [demote, demote, demote, demote, removePerson]) {
    await api.sql`update people set role = 'admin'`;
    await Promise.allSettled([
      act({ ...api.services, actor: ana.actor }, anasTarget.id),
      act({ ...api.services, actor: bo.actor }, bosTarget.id),
    ]);
    expect(await api.sql`select 1 from people where role = 'admin'`).toHaveLength(1);
  }
});

test.each(["demoted", "removed", "revoked"])("links die when their maker is %s", async (fate) => {
  const [other, person] = [await addPerson(api, "admin"), await addPerson(api, "admin")];
  const key = await api.createKey({ role: "admin" });
  const as = fate === "revoked" ? { key: key.secret } : person.as;
  const inFlight =
    fate === "revoked" ? await api.contextFor(key.secret) : { ...api.services, actor: person.actor };
  const [invitation, resetting, unrelated] = [await invite(as), await reset(other.id, as), await invite()];

  if (fate === "demoted") await setRole(person.id, "steward");
  else if (fate === "removed") await remove(person.id);
  else await api.call("DELETE", `/v1/keys/${key.id}`);

  expect(await findInvitation(api.services, invitation)).toBeNull();
  expect(await findPersonToReset(api.services, resetting)).toBeNull();
  expect(await findInvitation(api.services, unrelated)).not.toBeNull();
  await expect(invitePerson(inFlight, { role: "admin" })).rejects.toMatchObject({ code: "forbidden" });
});

test("a reset ends the password and the sessions, and only its newest link sets another, once", async () => {
  const ana = await addPerson(api, "steward");
  const [older, newer] = [await reset(ana.id), await reset(ana.id)];
  expect((await api.call("GET", "/v1/stores", ana.as)).status).toBe(401);
  await expect(signIn(api, ana.email)).rejects.toMatchObject({ code: "unauthenticated" });

  const set = (token: string) => setPasswordByLink(api.services, { token, password: "a new password" });
  await expect(set(older)).rejects.toMatchObject({ code: "not_found" });
  await expect(set(await invite())).rejects.toMatchObject({ code: "not_found" });
  await expect(join(newer, "bo@example.com")).rejects.toMatchObject({ code: "not_found" });
  await set(newer);
  await expect(set(newer)).rejects.toMatchObject({ code: "not_found" });
  expect(await api.services.sessions.actorFor(await signIn(api, ana.email, "a new password"))).toEqual(
    ana.actor,
  );
});

test("a person cannot be an agent, and an id that names nobody is not found", async () => {
  expect((await api.call("POST", "/v1/invitations", { body: { role: "agent" } })).status).toBe(400);
  for (const id of ["nobody", "%00", crypto.randomUUID()]) {
    const answers = [
      await remove(id),
      await setRole(id, "admin"),
      await api.call("DELETE", `/v1/invitations/${id}`),
    ];
    expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
  }
});
