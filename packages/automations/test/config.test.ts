import { failure } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automation, CONFIG, onEvent } from "./helpers.ts";

test.each([
  [{ trigger: { type: "shedule" } }, "trigger.type at line 1. Did you mean schedule?"],
  [{ trigger: { type: "schedule", cron: "0 25 * * *" } }, "trigger.cron at line 1. Write it as minute, hour"],
  [
    { trigger: { type: "schedule", cron: "0 9 * * *", timezone: "Berlin" } },
    "Give a zone such as Europe/Berlin.",
  ],
  [{ trigger: { type: "service_down", service: "apu" } }, "Did you mean api?"],
  [{ action: { type: "run_command", comand: "ls" } }, "action.comand at line 1. Did you mean command?"],
  [{ action: { type: "call_webhook" } }, "Give it a url"],
  [{ action: { type: "dispatch_agent", agent: "defualt" } }, "There is no such agent. Did you mean default?"],
  [{ action: { type: "write_event", message: "{{mesage}}" } }, "Did you mean {{message}}?"],
  [{ action: undefined }, "action at line 1. It is missing."],
  [{ id: "note" }, "has the id note a second time"],
])("%j is refused with a suggestion", async (fields, said) => {
  using box = new Sandbox();
  const automations = [
    automation("note", onEvent("deploy")),
    { ...automation("bad", { type: "manual" }), ...fields },
  ];
  const repo = box.repo("shop", {
    [CONFIG]: JSON.stringify({ services: { api: { url: "http://127.0.0.1:1" } }, automations }),
  });
  expect(await failure(repo, "trust", {}, { yes: true })).toEqual({
    code: "BAD_FILE",
    text: expect.stringContaining(said),
  });
});
