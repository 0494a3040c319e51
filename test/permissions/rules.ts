// Who may do what, written out apart from the product's own table so that each checks the other.

export type Caller = {
  role?: string;
  person?: true;
  store?: "own" | "other";
  subject?: "ana" | "bo";
  capped?: true;
};
export type Rule = (caller: Caller) => string;
type Limit = (caller: Caller) => string | false | undefined;

const KEY_LIMITS: Caller[] = [{}, { store: "own" }, { store: "other" }, { capped: true }];

export const CALLERS: Caller[] = [
  {},
  ...["agent", "viewer", "steward", "admin"].flatMap((role) =>
    KEY_LIMITS.map((limit) => ({ role, ...limit })),
  ),
  { role: "agent", subject: "ana" },
  { role: "agent", subject: "bo" },
  { role: "agent", store: "own", subject: "ana" },
  ...["viewer", "steward", "admin"].map((role): Caller => ({ role, person: true })),
];

export const inStore: Limit = ({ store }) => store === "other" && "forbidden";
export const namingAna: Limit = ({ subject }) => subject === "bo" && "forbidden";
export const byAnasId: Limit = ({ subject }) => subject === "bo" && "not_found";
export const unpinned: Limit = ({ store, subject }) => (store || subject) && "forbidden";
export const uncapped: Limit = ({ capped }) => capped && "forbidden";
export const hiddenFromAgents: Limit = ({ role }) => role === "agent" && "not_found";

/** The first limit that a caller breaks gives the error's code. */
function roles(...allowed: string[]) {
  return (...limits: Limit[]): Rule =>
    (caller) => {
      if (!caller.role) return "unauthenticated";
      if (!allowed.includes(caller.role)) return "forbidden";
      return limits.map((limit) => limit(caller)).find(Boolean) || "ok";
    };
}

export const anyRole = roles("agent", "viewer", "steward", "admin");
export const writers = roles("agent", "steward", "admin");
export const readers = roles("viewer", "steward", "admin");
export const stewards = roles("steward", "admin");
export const admins = roles("admin");
export const anyone: Rule = () => "ok";
