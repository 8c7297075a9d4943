// The other tests of the config commands are in core-store. This one needs processes that race.
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json } from "./helpers.ts";

test("settings that are changed at once are all kept", async () => {
  using box = new Sandbox();
  const values = {
    "brief.maxCharacters": "2000",
    "instructions.live": "true",
    "instructions.greeting": "true",
    "llm.model": "m",
    "llm.dailyTokens": "5",
  };
  await Promise.all(Object.entries(values).map((pair) => box.start("config", "set", ...pair)));
  expect(json(box, "config").filter(({ source }) => source === "user")).toHaveLength(5);
});
