import { detectClass } from "@/lib/domain/classes";

/** What in a body or its tags earns a class, or null if nothing does. */
export function detectedReason(body: string, tags: readonly string[]): string | null {
  const detection = detectClass(body, tags);
  if (detection === null) return null;
  if (detection.by === "tag") return `from the tag “${detection.tag}”`;
  return detection.by === "prefix"
    ? `it starts with “${detection.prefix}”`
    : "it has the shape of a dialogue turn";
}
