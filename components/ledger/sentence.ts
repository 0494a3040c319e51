import { z } from "zod";
import { formatFraction } from "@/components/ui/format";
import type { LedgerEntry } from "@/lib/contract/decisions";

const PHRASES: Record<LedgerEntry["action"], string> = {
  admit: "admitted",
  reject: "rejected",
  assess: "assessed",
  stamp: "stamped",
  move: "moved",
  challenge: "challenged",
  refute: "refuted a challenge to",
  revert: "undid a decision on",
  erase: "erased a memory",
  erase_subject: "erased a subject",
  create_store: "created this store",
  delete_store: "deleted a store",
  change_policy: "changed the store's settings",
  create_key: "made a key",
  cap_key: "changed a key's cap",
  revoke_key: "revoked a key",
  invite_person: "invited a person",
  add_person: "joined",
  change_role: "changed a person's role",
  remove_person: "removed a person",
  reset_password: "reset a password",
};

const SETTINGS: Record<string, string> = {
  confidence_floor: "the floor",
  confidence_cap: "the cap",
  on_below_floor: "the policy below the floor",
  max_entries: "the most entries",
  max_characters: "the most characters",
  max_system_entries: "the most system claims",
  recall_log_days: "the days that recalls are logged",
};

const Changes = z.record(z.string(), z.object({ to: z.union([z.string(), z.number(), z.null()]) }));
const Details = z.object({ name: z.string().optional(), changes: Changes.optional() }).catch({});

function describeChanges(changes: z.infer<typeof Changes>): string {
  const phrases = Object.entries(changes).map(([setting, { to }]) => {
    const name = SETTINGS[setting] ?? setting;
    if (to === null) return `removed ${name}`;
    const isFraction = typeof to === "number" && setting.startsWith("confidence_");
    return `set ${name} to ${isFraction ? formatFraction(to) : to}`;
  });
  return new Intl.ListFormat("en").format(phrases);
}

/** The words between an actor's name and the memory, if there is one. */
export function describeAction({ action, details }: LedgerEntry): string {
  const { name, changes } = Details.parse(details);
  if (action === "change_policy" && changes) return describeChanges(changes);
  if (action === "create_key" && name) return `made the key ${name}`;
  if (action === "revoke_key" && name) return `revoked the key ${name}`;
  if (action === "cap_key" && name && changes) return `${describeChanges(changes)} for ${name}`;
  return PHRASES[action];
}

/** The words after the memory, with their leading space. */
export function describeOutcome({ action, confidence, tier }: LedgerEntry): string {
  if (action === "stamp") return " as knowledge";
  if (confidence !== null) return ` at ${formatFraction(confidence)}`;
  return tier === null ? "" : ` to ${tier}`;
}

/** A decision, where its memory is already on screen. */
export function describeEntry(entry: LedgerEntry): string {
  return `${describeAction(entry)} it${describeOutcome(entry)}`;
}
