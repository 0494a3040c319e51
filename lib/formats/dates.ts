import { readTime } from "@/lib/contract/time";
import { MONTHS } from "@/lib/domain/months";

export type DateOrder = "day" | "month";

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK =
  /(?:,? (?:at )?|t)(\d\d?):(\d\d)(:\d\d(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:utc|gmt|z)? ?([+-]\d\d:?(?:\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?(?:of )?([a-z]{3,})\.?,?[ /-]?(\d{4}|\d\d)$/;
const NAME_AND_DAY = /^([a-z]{3,})\.?[ -](\d\d?)(?:st|nd|rd|th)?(?:, ?|[ -])(\d{4})$/;
const DAYS_FROM_1900_TO_1970 = 25_569;

/** What a date means under each order, in ISO 8601. A spelling that leaves no doubt means the same in both. */
function readings(written: string): Record<DateOrder, string | undefined> {
  const text =
    written.length > 60
      ? ""
      : written.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const certain = (readTime(text) ?? fromNumber(text))?.toISOString();
  if (certain) return { day: certain, month: certain };

  const clock = CLOCK.exec(text);
  const date = text.slice(0, clock?.index);
  const at = (year = "", month = "", day = ""): string | undefined => {
    const century = year.length === 2 ? (year < "69" ? "20" : "19") : "";
    const number = /^\d/.test(month) ? month : `${MONTHS.findIndex((name) => name.startsWith(month)) + 1}`;
    const iso = `${century}${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}`;
    return readTime(clock ? `${iso}T${isoClock(clock)}` : iso)?.toISOString();
  };
  const numbers = YEAR_LAST.exec(date);
  if (numbers) {
    const [, first, second, year] = numbers;
    return { day: at(year, second, first), month: at(year, first, second) };
  }
  const [plain, british, american] = [YEAR_FIRST, DAY_AND_NAME, NAME_AND_DAY].map((form) => form.exec(date));
  const time =
    (plain && at(plain[1], plain[2], plain[3])) ??
    (british && at(british[3], british[2], british[1])) ??
    (american && at(american[3], american[1], american[2])) ??
    undefined;
  return { day: time, month: time };
}

function isoClock([, hours, minutes, seconds = "", half, offset = ""]: RegExpExecArray): string {
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes}${seconds}${offset}`;
}

/** The count of digits tells YYYYMMDD, Unix seconds or milliseconds, and a spreadsheet's days apart. */
function fromNumber(text: string): Date | null {
  if (/^(19|20)\d{6}$/.test(text)) return readTime(text.replace(/^(....)(..)/, "$1-$2-"));
  const number = Number(text.replace(",", "."));
  if (/^\d{10}([.,]\d+)?$/.test(text)) return new Date(number * 1000);
  if (/^\d{13}$/.test(text)) return new Date(number);
  if (!/^[3-5]\d{4}([.,]\d+)?$/.test(text)) return null;
  return new Date(Math.round((number - DAYS_FROM_1900_TO_1970) * 86_400) * 1000);
}

/** A date as people spell it, in ISO 8601. Without an `order`, one that needs it is not read. */
export function readDate(text: string, order?: DateOrder): string | undefined {
  const { day, month } = readings(text);
  if (!day || !month || day === month) return day ?? month;
  return order && { day, month }[order];
}

export function isAmbiguous(text: string): boolean {
  const { day, month } = readings(text);
  return Boolean(day && month && day !== month);
}

/** A quick test that passes all text with a date in it whose order matters. */
export function mayNeedOrder(text: string): boolean {
  return /(?<!\d)\d\d?[-/.]\s*\d\d?[-/.]\s*\d\d/.test(text);
}

export const DATE_REMEDY = "Write dates as YYYY-MM-DD.";

/** Finds whether the dates of one column put the day or the month first. */
export class OrderSurvey {
  private readonly examples: Partial<Record<DateOrder | "either", string>> = {};

  see(text: string, line: number): void {
    const { day, month } = readings(text);
    if (day === month) return;
    this.examples[day && month ? "either" : day ? "day" : "month"] ??= `"${text.trim()}" on line ${line}`;
  }

  /** `doubt` says why some date cannot be read for certain. */
  verdict(): { order?: DateOrder; doubt?: string } {
    const { day, month, either } = this.examples;
    if (!either) return {};
    if (Boolean(day) !== Boolean(month)) return { order: day ? "day" : "month" };
    const others = day ? `the others disagree (${day}, ${month})` : "no other date settles it";
    return { doubt: `${either} could be day-first or month-first, and ${others}` };
  }
}
