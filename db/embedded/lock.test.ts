import { expect, onTestFinished, test } from "vitest";
import { makeTempFolder, removeFolder } from "@/test/support/folders";
import { lockFolder } from "./lock";

test("contenders never hold a folder together, and a release frees it", async () => {
  const folder = makeTempFolder();
  onTestFinished(() => removeFolder(folder));
  const holders = (await Promise.all([1, 2, 3, 4].map(() => lockFolder(folder)))).filter(Boolean);
  expect(holders).toHaveLength(1);
  expect(await lockFolder(folder)).toBeNull();

  await holders[0]?.release();
  const next = await lockFolder(folder);
  expect(next).not.toBeNull();
  await next?.release();
});
