import type { IncomingMessage } from "node:http";
import { expect, test } from "vitest";
import { clientAddress } from "./origin";

const from = (forwarded: string) =>
  ({
    headers: { "x-forwarded-for": forwarded },
    socket: { remoteAddress: "::ffff:192.0.2.1" },
  }) as unknown as IncomingMessage;

test.each([
  ["198.51.100.1, 198.51.100.2", "198.51.100.2"],
  ["no address", "::ffff:192.0.2.1"],
  ["2001:db8:0:7:1:2:3:4", "2001:db8:0:7::/64"],
  ["2001:0DB8::7:9:8:7:6", "2001:db8:0:7::/64"],
  ["::1", "0:0:0:0::/64"],
])("behind a trusted proxy, %s counts as %s", (forwarded, client) => {
  expect(clientAddress(from(forwarded), true)).toBe(client);
  expect(clientAddress(from(forwarded), false)).toBe("::ffff:192.0.2.1");
});
