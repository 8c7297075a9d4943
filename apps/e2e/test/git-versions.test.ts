// Dispatch with a git that has reftables, and with one from before `merge-tree --write-tree`.
import { delimiter } from "node:path";
import { Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { GIT_FOLDERS } from "../src/clients.ts";

test.each([
  ["new", ["--ref-format=reftable"]],
  ["new", ["--ref-format=reftable", "--object-format=sha256"]],
  ["old", []],
])("with the %s git and %j an agent's git works, and its change is merged", async (age, options) => {
  using box = new Sandbox();
  // A merge must run the user's copy of the driver, and not the agent's.
  const command = "sed -i s/two/2/ a.txt; git status --short; git log --format=%s main; echo true > merge.sh";
  await using model = await startScriptedModel([{ tool: "bash", input: { command } }, "Done."]);
  const repo = box.folder("shop").with({
    PATH: [GIT_FOLDERS[age], box.env.PATH].join(delimiter),
    ANTHROPIC_API_KEY: "dummy-key",
    ANTHROPIC_BASE_URL: model.url,
  });
  const text = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n";
  repo.git("init", ...options);
  repo.commit("Start", {
    "a.txt": text,
    "merge.sh": 'git merge-file "$@"\n',
    ".gitattributes": "*.txt merge=own\n",
  });
  repo.git("config", "merge.own.driver", "sh merge.sh %A %O %B");
  repo.lorepin("init", "--no-install", "--no-instructions");
  expect(repo.lorepin("doctor")).toContain("The sandbox works.");
  const { id } = JSON.parse(repo.lorepin("dispatch", "create", "Use digits", "--check", "git log", "--json"));
  expect((await repo.call("dispatch", "run")).stdout).toContain("check passed");
  expect(model.requests[1].messages.at(-1).content[0].content).toBe(" M a.txt\nStart\n[exit 0]");

  repo.write("a.txt", text.replace("two", "TWO"));
  expect(repo.cli("dispatch", "apply", id).stderr).toContain("conflict in a.txt.");
  repo.write("a.txt", text.replace("four", "4"));
  repo.git("mv", "a.txt", "b.txt");
  repo.lorepin("dispatch", "apply", id);
  expect(repo.read("b.txt")).toBe(text.replace("two", "2").replace("four", "4"));
  expect(repo.git("status", "--short")).toBe("RM a.txt -> b.txt\n M merge.sh");
});
