import { existsSync } from "node:fs";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { marked } from "marked";
import { expect, test } from "vitest";
import { briefIn, json, project, work } from "./helpers.ts";

test("a branch is handed over by the command, reads as a description, and reaches another clone's start hook", () => {
  using box = new Sandbox();
  const repo = project(box);
  const branch = "fix/Cents-->x";
  repo.git("switch", "--create", branch);
  work(repo)
    .bash("npm test", "FAIL ``` <b>\n1 failed", 1)
    .reply("<!-- Rounded <img src=x>\n# Almost\n```\nopen")
    .end();

  const unasked = repo.cli("handoff", "--share");
  expect(unasked).toMatchObject({
    stdout: expect.stringContaining(GOAL),
    stderr: expect.stringContaining("--yes"),
  });
  expect(unasked.status).not.toBe(0);
  expect(existsSync(repo.at(".lorepin").path)).toBe(false);
  const { file, markdown } = json(repo, "handoff", "--share", "--yes");
  expect(repo.read(file)).toBe(markdown);
  const [comment, page, ...rest] = marked.parse(markdown).split("-->");
  expect([comment.slice(0, 4), rest]).toEqual(["<!--", []]);
  expect(page.match(/(?<=<h\d>)[^<]+/g)).toEqual(["Fix/Cents &gt;x", "Goal", "State", "Failing", "Files"]);
  expect(page).not.toMatch(/<(?:!--|img|b>)|Dev|commit/);
  repo.commit("Hand over");

  box.git("clone", repo.path, "other/mate");
  const home = box.folder("mate-home").path;
  const mate = box.at("other/mate").with({ HOME: home, USERPROFILE: home });
  mate.lorepin("init", "--no-install", "--no-instructions");
  expect(briefIn(mate)).toMatch(new RegExp(`by “Dev”.*Goal: “${GOAL}”.*Failing when it was shared`, "s"));
  expect(mate.lorepin("status")).toContain("Handed over by “Dev”");
  mate.git("switch", "main");
  mate.git("merge", branch);
  expect(briefIn(mate)).not.toContain(GOAL);
  expect(mate.lorepin("status").replace(/\s+/g, " ")).toContain(
    `${file} can be deleted: its branch is merged.`,
  );
});
