import { customType } from "drizzle-orm/pg-core";

const POSTGRES_TIME = /^(\S+) ([\d:.]+)([+-])(\d\d)(?::(\d\d))?(?::(\d\d))?$/;

/** A `timestamptz`. Drizzle's own misreads years below 100 and offsets that have seconds. */
export const instant = customType<{ data: Date; driverData: string }>({
  dataType: () => "timestamp (3) with time zone",
  toDriver: (time) => time.toISOString(),
  fromDriver(text) {
    const [, day, clock, sign, hours, minutes = 0, seconds = 0] = POSTGRES_TIME.exec(text) ?? [];
    const offset = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000;
    return new Date(Date.parse(`${day}T${clock}Z`) + (sign === "-" ? offset : -offset));
  },
});

/** `json` keeps keys in their order, which `jsonb` would not; the driver has parsed it already. */
export const json = customType<{ data: unknown; driverData: unknown }>({
  dataType: () => "json",
  toDriver: (value) => JSON.stringify(value),
});
