import { briefIn, data, failure, text } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { perform, runTasks, shown, traces, workshop, write } from "./helpers.ts";

const reviews = async (repo, id) => (await shown(repo, id)).runs.map(({ review }) => review);

test("applying to another branch needs a yes, or that branch's name", async () => {
  await using shop = await workshop({ script: [write("a.txt"), "Done.", write("b.txt"), "Done."] });
  const { repo } = shop;
  const [first, second] = [(await perform(repo)).id, (await perform(repo)).id];
  repo.git("switch", "--create", "release");
  expect((await shown(repo, first)).otherBranch.question).toMatch(
    /queued on branch main\. Apply it to branch release\?/,
  );
  for (const [input, options] of [[{}], [{ force: true }], [{ onto: "main" }, { yes: true }]])
    expect((await failure(repo, "dispatch apply", { id: first, ...input }, options)).text).toContain(
      "branch release",
    );
  expect([repo.git("status", "--short"), await reviews(repo, first)]).toEqual(["", ["open"]]);
  await data(repo, "dispatch apply", { id: first }, { yes: true });
  await data(repo, "dispatch apply", { id: second, onto: "release" });
  expect(repo.git("status", "--short")).toBe("?? a.txt\n?? b.txt");
});

test("each run is reviewed on its own, and one that was cherry-picked is applied, not discarded", async () => {
  await using shop = await workshop({ script: ["a", "b", "c", "d"].flatMap((it) => [write(it), "Done."]) });
  const { repo } = shop;
  const { id } = await perform(repo);
  for (const _ of "bcd") {
    await data(repo, "dispatch retry", { id });
    await runTasks(repo);
  }
  repo.git("cherry-pick", `dispatch-${id}-1`);
  expect(await text(repo, "dispatch apply", { id })).toContain("Still to review: run 1, 2, 3.");
  await data(repo, "dispatch discard", { id, attempt: 3 });
  expect(traces(repo)).toEqual([`dispatch-${id}-1`, `dispatch-${id}-2`]);
  for (const summary of [await text(repo, "dispatch list"), await briefIn(repo)])
    expect(summary).toContain("1 file applied, run 1 and 2 to review");
  expect(await text(repo, "dispatch discard", { id })).toMatch(
    /run 1 are in your branch.*\nDiscarded .* run 2/,
  );
  expect([await reviews(repo, id), traces(repo)]).toEqual([
    ["applied", "discarded", "discarded", "applied"],
    [],
  ]);
});
