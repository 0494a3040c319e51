import { formatFraction } from "@/components/ui/format";
import type { LedgerEntry } from "@/lib/contract/decisions";

const PHRASES: Record<LedgerEntry["action"], string> = {
  admit: "admitted",
  reject: "rejected",
  assess: "assessed",
  stamp: "stamped as knowledge",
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

/** What an actor did, worded to stand between their name and the memory, if there is one. */
export function describeEntry({ action, confidence, tier }: LedgerEntry): string {
  if (confidence !== null) return `${PHRASES[action]} at ${formatFraction(confidence)}`;
  if (tier !== null) return `${PHRASES[action]} to ${tier}`;
  return PHRASES[action];
}
