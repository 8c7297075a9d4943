import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CLI } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { bash, create, hanging, perform, startRunner, workshop } from "./dispatch-helpers.ts";

test("an overload that is told inside the stream costs nothing, and a killed runner's call is not waited for", async () => {
  const { reached, step } = hanging();
  await using shop = await workshop({ script: [{ status: 200, error: "overloaded_error" }, "Done.", step] });
  const { repo } = shop;
  repo.lorepin("config", "set", "dispatch.dailyUsd", "0.3");
  expect((await perform(repo)).run).toMatchObject({ outcome: "done", costUsd: 0.0003 });
  const { child, ended } = startRunner(repo, create(repo));
  await reached;
  child.kill("SIGKILL");
  await ended;
  expect((await repo.call("dispatch", "run")).stdout).toMatch(
    /daily budget of \$0.3 does not cover[\s\S]*still queued/,
  );
});

test("progress is shown live on a terminal, and elsewhere when asked for", async () => {
  await using shop = await workshop({ script: [bash("echo hello"), "Said hello."] });
  const id = create(shop.repo);
  const options = { cwd: shop.repo.path, env: shop.repo.env };
  const { stdout } = await promisify(execFile)(
    "script",
    ["-qec", `node ${CLI} dispatch run`, "/dev/null"],
    options,
  );
  expect(stdout).toMatch(
    new RegExp(`${id}  Started: Do the task\\s+${id}  bash echo hello\\s+${id}  Said hello.`),
  );
  expect((await perform(shop.repo, [], ["--verbose"])).stderr).toMatch(
    /Started: Do the task\n.* OK\n.* Done.\n$/,
  );
});
