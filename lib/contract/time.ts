const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:Z|([+-])(\d\d)(?::?([0-5]\d))?(?::(\d\d))?)?)?$/i;

/** An ISO 8601 time, which is UTC unless it has an offset. Null for a day or hour that does not exist. */
export function readTime(text: string): Date | null {
  const parts = ISO_TIME.exec(text);
  if (!parts) return null;
  const [, day, clock = "00:00", seconds = "00", fraction = "", sign, ...offset] = parts;
  const wallClock = `${day}T${clock}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}Z`;
  const wall = new Date(wallClock);
  // `Date` would roll 30 February over into March.
  if (wall.toJSON() !== wallClock) return null;

  const [hours = 0, minutes = 0, offsetSeconds = 0] = offset.map((part) => Number(part ?? 0));
  const ahead = (sign === "-" ? -1000 : 1000) * (hours * 3600 + minutes * 60 + offsetSeconds);
  const time = new Date(wall.getTime() - ahead);
  const year = time.getUTCFullYear();
  return hours < 24 && year >= 1 && year <= 9999 ? time : null;
}
