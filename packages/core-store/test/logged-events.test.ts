import { DatabaseSync } from "node:sqlite";
import { data } from "@lorepin/feature-testkit";
import { Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, onEvent } from "./helpers.ts";

test("an event that is only logged does not count as git's or Lorepin's own", async () => {
  using box = new Sandbox();
  const own = ["push", "commit", "merge", "session_end", "goodbye", "dispatch_completed", "service_down"];
  const repo = await automated(box, [
    automation("own", onEvent(own)),
    automation("task", { type: "dispatch" }),
    automation("logged", onEvent("log:push")),
    automation("deploy", onEvent("deploy"), { type: "write_event", event_type: "service_down" }),
  ]);
  for (const type of [...own, "deploy"])
    await data(repo, "log", { type: type.toUpperCase(), message: "Made up" });
  // As an earlier release, or an import, stored it.
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  db.exec("UPDATE events SET type = 'push' WHERE type = 'log:push'");
  const fired = async () => {
    await data(repo, "automation fire");
    const counts = [];
    for (const id of ["own", "task", "logged", "deploy"])
      counts.push((await data(repo, "automation runs", { id })).length);
    return counts;
  };
  await fired();
  expect(await fired()).toEqual([0, 0, 1, 1]);
  expect((await data(repo, "status")).last).toMatchObject({ push: null, deploy: { text: "Made up" } });
  expect(await data(repo, "activity", { type: "push" })).toEqual([]);
  expect(await data(repo, "activity", { type: "log:push" })).toMatchObject([
    { type: "log:push", source: "log" },
  ]);

  withRemote(box, repo);
  expect(await fired()).toEqual([1, 0, 1, 1]);
  expect((await data(repo, "status")).last.push.text).toContain("origin/main");
});
