import { data, failure, run, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { automated, automation, CONFIG, causes, command, linesOf, log, onEvent, runDue } from "./helpers.ts";

test("by hand only the named automation runs, whatever its trigger, and a dry run does nothing", async () => {
  using box = new Sandbox();
  const byHand = (id: string, more = {}) =>
    automation(id, { type: "manual" }, command(`echo ${id} >> ../ran`), more);
  const repo = await automated(box, [
    byHand("lint"),
    byHand("other"),
    byHand("off", { enabled: false }),
    automation("later", onEvent("never"), command("echo later >> ../ran; exit 3")),
  ]);
  expect(await text(repo, "automation run", { id: "lint", dryRun: true })).toBe(
    "It would run: echo lint >> ../ran",
  );
  repo.git("worktree", "add", "../trees/second");
  expect(await data(box.at("trees/second"), "automation run", { id: "lint" })).toMatchObject({
    automation: "lint",
    outcome: "ok",
  });
  expect(await run(repo, "automation run", { id: "later" })).toMatchObject({
    failed: true,
    text: expect.stringContaining("exit code 3"),
  });
  expect((await failure(repo, "automation run", { id: "off" })).text).toContain("is disabled");
  expect((await failure(repo, "automation run", { id: "lnit" })).text).toContain("Did you mean lint?");
  await runDue(repo);
  await data(repo, "trust", { revoke: true });
  expect((await failure(repo, "automation run", { id: "lint" })).text).toContain("not trusted");
  expect(linesOf(box, "ran")).toEqual(["lint", "later"]);
});

test("trust in another worktree replays nothing, a new description loses nothing, and a revoked time is skipped", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("note", onEvent("deploy"))]);
  const [config, other] = [repo.read(CONFIG), box.at("other")];
  const retrust = async (folder, text: string) => {
    folder.write(CONFIG, text);
    return (await run(folder, "trust", {}, { yes: true })).warnings.join();
  };
  repo.git("worktree", "add", other.path);
  expect(await retrust(other, config.replace("did_note", "theirs"))).toContain("once they are there");
  await log(repo, "deploy", "one");
  await runDue(repo);
  repo.write(CONFIG, other.read(CONFIG));
  await runDue(repo);
  await log(repo, "deploy", "two");
  await retrust(repo, other.read(CONFIG).replace('"trigger"', '"description": "New", "trigger"'));
  await runDue(repo);
  await data(repo, "trust", { revoke: true });
  await log(repo, "deploy", "three");
  await text(repo, "trust", {}, { yes: true });
  await runDue(repo);
  expect(await causes(repo, "note")).toEqual(["one", "two"]);
});
