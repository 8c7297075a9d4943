import { DatabaseSync } from "node:sqlite";
import { Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, onEvent, runsOf } from "./automation-helpers.ts";
import { json } from "./helpers.ts";

test("an event that is only logged does not count as git's or Lorepin's own", () => {
  using box = new Sandbox();
  const own = ["push", "commit", "merge", "session_end", "goodbye", "dispatch_completed", "service_down"];
  const repo = automated(box, [
    automation("own", onEvent(own)),
    automation("task", { type: "dispatch" }),
    automation("logged", onEvent("log:push")),
    automation("deploy", onEvent("deploy"), { type: "write_event", event_type: "service_down" }),
  ]);
  for (const type of [...own, "deploy"]) repo.lorepin("log", type.toUpperCase(), "Made up");
  // As an earlier release, or an import, stored it.
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  db.exec("UPDATE events SET type = 'push' WHERE type = 'log:push'");
  const fired = () => {
    repo.lorepin("automation", "fire");
    return ["own", "task", "logged", "deploy"].map((id) => runsOf(repo, id).length);
  };
  fired();
  expect(fired()).toEqual([0, 0, 1, 1]);
  expect(json(repo, "status").last).toMatchObject({ push: null, deploy: { text: "Made up" } });
  expect(json(repo, "activity", "--type", "push")).toEqual([]);
  expect(json(repo, "activity", "--type", "log:push")).toMatchObject([{ type: "log:push", source: "log" }]);

  withRemote(box, repo);
  expect(fired()).toEqual([1, 0, 1, 1]);
  expect(json(repo, "status").last.push.text).toContain("origin/main");
});
