// Real conversations rarely end broken. This cuts them right after a check whose outcome is certain, and asks whether
// the hand-off tells it as failing.

import { hash } from "node:crypto";
import { Sandbox } from "@lorepin/testkit";
import { report } from "../report.ts";
import { covers, isSameCheck } from "./oracle/checks.ts";
import { type Result, resultsOf } from "./oracle/results.ts";
import { resultsToldBy, toldFailures } from "./oracle/told.ts";
import { describe } from "./oracle/verdicts.ts";
import { readProjects } from "./projects.ts";
import { transcriptOf } from "./records.ts";
import { InferredReflog } from "./reflog.ts";

/** Runs of each outcome to take from each project. */
const SAMPLE = 20;

/** The checks of one command line. */
type Checks = [Result, ...Result[]];

/** The runs in which a check failed, and those in which all passed, in an order that only the seed decides. */
function sample(results: Result[], seed: string): Record<"failed" | "passed", Checks[]> {
  const checks = results.filter(
    ({ step, run, conversation, isInHook }) =>
      step.isCheck && !isInHook && !run.isSubagent && conversation.isStartPoint,
  );
  const rank = ([{ conversation, run }]: Checks): string =>
    hash("sha1", `${seed} ${conversation.id} ${run.line}`);
  const runs = ([...Map.groupBy(checks, ({ run }) => run).values()] as Checks[]).sort((a, b) =>
    rank(a).localeCompare(rank(b)),
  );
  return {
    failed: runs
      .map((run) => run.filter(({ outcome }) => outcome === "failed"))
      .filter((failed): failed is Checks => failed.length > 0)
      .slice(0, SAMPLE),
    passed: runs.filter((run) => run.every(({ outcome }) => outcome === "passed")).slice(0, SAMPLE),
  };
}

function isToldAsFailing(box: Sandbox, checks: Checks, results: Result[]): boolean {
  const [{ conversation, run, outcome }] = checks;
  const transcript = box.write(
    `${conversation.id}.jsonl`,
    transcriptOf(conversation.lines.slice(0, run.line + 1)),
  );
  const before = results.filter((it) => it.conversation === conversation && it.run.line <= run.line);
  return toldFailures(box.lorepin("handoff", "--transcript", transcript)).some((failure) => {
    const told = resultsToldBy(failure, before);
    // An earlier command line that is told may have failed by another of its checks.
    return outcome === "failed"
      ? told.some(({ step }) => checks.some((check) => isSameCheck(check.step, step)))
      : told.length > 0 && told.every(({ step }) => checks.some((check) => covers(check.step, step)));
  });
}

export function failures(data: string, { only, seed = "1" }: { only?: string; seed?: string }): void {
  using box = new Sandbox();
  const counts = { failed: { told: 0, runs: 0 }, passed: { told: 0, runs: 0 } };
  for (const project of readProjects(data, only)) {
    const results = resultsOf(project, new InferredReflog(project).commitAtStart);
    const runs = sample(results, seed);
    for (const outcome of ["failed", "passed"] as const) {
      for (const checks of runs[outcome]) {
        const isTold = isToldAsFailing(box, checks, results);
        counts[outcome].runs++;
        if (isTold) counts[outcome].told++;
        if (isTold !== (outcome === "failed"))
          console.error(`${isTold ? "Wrongly told" : "Not told"} in ${project.name}: ${describe(checks[0])}`);
      }
    }
  }
  for (const [outcome, { told, runs }] of Object.entries(counts))
    report({
      name: `Checks that ${outcome}, told as failing`,
      value: told / runs,
      detail: `${told} of ${runs}`,
    });
}
