import type { Role } from "@/lib/domain/roles";

export const ROLE_HINTS: Record<Role, string> = {
  agent: "Writes, and recalls what is served.",
  viewer: "Reads everything, and changes nothing.",
  steward: "Also decides, erases, imports and sets policy.",
  admin: "Also manages stores, keys and people.",
};
