import { type Context, defineOperation, explain, type Project, redact, refusal } from "@lorepin/core-store";
import {
  ago,
  clip,
  createGit,
  localTime,
  mainCheckout,
  oneLine,
  printable,
  workingBranch,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { describeAction } from "../actions/perform.ts";
import { collect } from "../collect.ts";
import { type AutomationSetup, findAutomation, readSetup, trustIn } from "../config/setup.ts";
import type { Automation } from "../config/shapes.ts";
import { type AutomationStatus, overviewOf } from "../overview.ts";
import { type AutomationRun, RunQueue, triggerEvent } from "../runs.ts";
import type { ServiceStatus } from "../service-status.ts";
import { AutomationStates } from "../states.ts";
import { eventTypesOf } from "../triggers/events.ts";
import { drain, markInterrupted, runNow } from "../worker.ts";

const id = z.string().trim().min(1).max(100).describe("The automation's id");

/** Automations are read from the main checkout and run there, whichever worktree the command was given in. */
function openMainCheckout(context: Context): { project: Project; setup: AutomationSetup } {
  const own = context.project();
  const location = mainCheckout(own.location);
  const git = createGit(location.root, { env: own.env });
  return {
    project: { ...own, location, git, branch: () => workingBranch(location, git) },
    setup: readSetup(location, own.env),
  };
}

const outcomeOf = ({ outcome }: AutomationRun): string => outcome.replace("_", " ");

function runText(run: AutomationRun): string {
  const head = `${localTime(Date.parse(run.startedAt ?? run.event.at))}  ${run.automation}  ${outcomeOf(run)}`;
  const cause = clip(oneLine(`${run.event.type}: ${run.event.message}`), 100);
  return [`${head}  (${cause})`, ...(run.output ? printable(run.output).split("\n") : [])].join("\n  ");
}

const STATE_WORDS: Partial<Record<AutomationStatus["state"], string>> = {
  lorepin_paused: "Lorepin is paused",
  needs_daemon: "needs the daemon",
};

function statusText(status: AutomationStatus): string {
  const { id, trigger, action, state, reason, lastRun, nextRunAt, isOverdue } = status;
  const next = nextRunAt && Date.parse(nextRunAt);
  const times = [
    lastRun ? `Last run ${ago(lastRun.startedAt ?? lastRun.event.at)}: ${outcomeOf(lastRun)}.` : "Never run.",
    next && `${isOverdue ? "Due since" : "Next at"} ${localTime(next)}.`,
  ];
  return [
    `${id}: ${action}, ${trigger}${state === "active" ? "" : ` (${STATE_WORDS[state] ?? state})`}`,
    times.filter(Boolean).join(" "),
    reason,
  ]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join("\n  ");
}

function serviceText({ name, state, lastState, probedAt, detail, obstacle }: ServiceStatus): string {
  const found = state ?? (lastState ? `was ${lastState}` : "unknown");
  const probed = probedAt ? `probed ${ago(probedAt)}` : "never probed";
  return oneLine(
    `${name}: ${found}, ${probed}${detail ? ` (${detail})` : ""}${obstacle ? `. Not probed now: ${obstacle}.` : ""}`,
  );
}

export const list = defineOperation({
  name: "automation list",
  summary: "List the automations, with their last and next run",
  effect: "read",
  input: z.object({}),
  run(context) {
    const { project, setup } = openMainCheckout(context);
    const { automations, trustProblem } = overviewOf(project, setup);
    if (trustProblem && automations.length > 0) context.warn(trustProblem);
    if (automations.some((it) => it.needsDaemon))
      context.warn("No daemon is running. `lorepin daemon install` starts one.");
    return automations;
  },
  render: (all) =>
    all.map(statusText).join("\n") || 'No automations. Add them to "automations" in .lorepin/config.json.',
});

export const services = defineOperation({
  name: "automation services",
  summary: "List the watched services, and whether each was up at the last check",
  effect: "read",
  input: z.object({}),
  run(context) {
    const { project, setup } = openMainCheckout(context);
    return overviewOf(project, setup).services;
  },
  render: (all) => all.map(serviceText).join("\n") || "No service has an address to probe.",
});

export const runs = defineOperation({
  name: "automation runs",
  summary: "Show runs with their outcome and output, newest first",
  effect: "read",
  input: z.object({
    id: id.optional(),
    failed: z.boolean().default(false).describe("Only those that did not succeed"),
    limit: z.int().min(1).max(10_000).default(10).describe("How many"),
  }),
  positional: ["id"],
  run(context, { id, failed, limit }) {
    const project = context.project();
    const log = new RunQueue(project.store);
    for (const { automation } of log.latest(id, limit)) markInterrupted(project, automation);
    const found = log.latest(id, limit, { onlyFailed: failed });
    if (id && found.length === 0) findAutomation(openMainCheckout(context).setup, id);
    return found;
  },
  render: (found) => found.map(runText).join("\n") || "No runs.",
});

export const resume = defineOperation({
  name: "automation resume",
  summary: "Resume an automation that was paused because it kept failing",
  effect: "write",
  input: z.object({ id }),
  positional: ["id"],
  run(context, input) {
    const { project, setup } = openMainCheckout(context);
    const { id } = findAutomation(setup, input.id);
    return { id, wasPaused: new AutomationStates(project).resume(id) };
  },
  render: ({ id, wasPaused }) => (wasPaused ? `${id} fires again, from now on.` : `${id} is not paused.`),
});

export const run = defineOperation({
  name: "automation run",
  summary: "Run one automation now, whatever its trigger",
  effect: "write",
  onlyReads: ({ dryRun }) => dryRun,
  input: z.object({ id, dryRun: z.boolean().default(false).describe("Only show what it would do") }),
  positional: ["id"],
  async run(
    context,
    { id, dryRun },
  ): Promise<AutomationRun | { automation: string; would: string; obstacle: string | null }> {
    const { project, setup } = openMainCheckout(context);
    const automation = findAutomation(setup, id);
    const event = triggerEvent("manual", "Run by hand", { branch: await project.branch() });
    const since = trustIn(setup, project.location, project.env);
    const disabled = automation.enabled
      ? undefined
      : refusal(`${id} is disabled.`, 'Set its "enabled" to true.');
    const obstacle = since instanceof Error ? since : disabled;
    if (dryRun) {
      const would = redact(
        describeAction({ automation, monitoring: setup.monitoring, run: { id: 0, event } }),
      );
      return { automation: id, would, obstacle: obstacle ? explain(obstacle) : null };
    }
    if (since instanceof Error || obstacle) throw obstacle;
    new AutomationStates(project).activate(setup, since);
    const run = await context.ui.stoppable((signal) => runNow({ project, setup, signal }, automation, event));
    if (run) return run;
    throw refusal(`${id} is running already.`, "Try again when it has ended.");
  },
  render: (it) =>
    "would" in it ? printable(`It would ${it.would}\n${it.obstacle ?? ""}`).trimEnd() : runText(it),
  failed: (it) => "outcome" in it && it.outcome !== "ok",
});

const isEventTriggered = ({ trigger }: Automation): boolean => eventTypesOf(trigger) !== undefined;

export const fire = defineOperation({
  name: "automation fire",
  summary: "Run the automations that recent events have triggered",
  effect: "write",
  catchUp: "git",
  input: z.object({}),
  async run(context) {
    const { project, setup } = openMainCheckout(context);
    const since = trustIn(setup, project.location, project.env);
    if (since instanceof Error) throw since;
    const done: AutomationRun[] = [];
    const onError = (error: unknown): void => context.warn(explain(error), { isFailure: true });
    await context.ui.stoppable(async (signal) => {
      const onRun = (run: AutomationRun): unknown => done.push(run);
      const options = { project, setup, signal, waitsForLock: true, onRun };
      // Repeat until nothing runs, since one automation's event may be another's trigger.
      for (let before = -1; before < done.length; ) {
        before = done.length;
        const { due } = await collect({ project, setup, since, only: isEventTriggered });
        await Promise.all(due.map((it) => drain(options, it).catch(onError)));
      }
    });
    return done;
  },
  render: (done) => done.map(runText).join("\n") || "Nothing was due.",
  failed: (done) => done.some(({ outcome }) => outcome !== "ok"),
});
