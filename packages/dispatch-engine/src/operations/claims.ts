// Operations for an agent that Lorepin does not run, such as the one in the user's editor.

import { defineOperation, type LorepinError, redact, refusal } from "@lorepin/core-store";
import { localTime, oneLine, printable } from "@lorepin/core-store/internal";
import * as z from "zod";
import { agentField, MAX_TEXT, taskId } from "../fields.ts";
import { Protocols } from "../protocols/registry.ts";
import { Leases } from "../queue/leases.ts";
import { refuseIfQueuedElsewhere } from "../queue/queue.ts";
import { blankReport } from "../queue/report.ts";
import { type TaskRun, taskIdOf } from "../queue/task.ts";
import { rows, taskLineWithVerb } from "./render.ts";

const minutes = z.int().min(1).max(1440).default(60).describe("How long until it goes back into the queue");
const claim = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .describe("The claim that `take` returned, such as 3f2a9c1d-1");

const claimRefused = (problem: string): LorepinError =>
  refusal(problem, "Do not work on it; list the tasks to see which are pending.");

/** Finds a claim that is still held. A task's id is accepted for its first run, which no earlier holder can have had. */
function heldRun(leases: Leases, given: string): TaskRun {
  const task = leases.queue.find(taskIdOf(given));
  const run = leases.findRun(/-\d+$/.test(given) ? given.replace(/^[^-]+/, task.id) : `${task.id}-1`);
  if (run && leases.isHeldOutside(run.id)) return run;
  throw claimRefused(
    `${oneLine(given)} is no claim that stands: task ${task.id} is ${task.status}${task.run?.leaseUntil ? " under another" : ""}.`,
  );
}

export const take = defineOperation({
  name: "dispatch take",
  summary: "Claim a task, to do it yourself or with an agent of your own",
  effect: "write",
  input: z.object({
    id: taskId.optional().describe("The most urgent if not given"),
    agent: agentField.optional().describe("Only one that was queued for this agent"),
    by: z.string().trim().min(1).max(60).default("an outside agent").describe("Who takes it"),
    minutes,
  }),
  positional: ["id"],
  run(context, { id, agent, by, minutes }) {
    const leases = Leases.upToDate(context.project());
    const { store } = context.project();
    const protocols = new Protocols(store);
    return store.transaction(() => {
      const task = id ? refuseIfQueuedElsewhere(leases.queue.find(id)) : leases.queue.next({ agent });
      if (!task) return null;
      const claim = leases.claim(task.id, { name: oneLine(redact(by)), leaseMs: minutes * 60_000 });
      if (!claim) throw claimRefused(`Task ${task.id} is ${task.status}.`);
      const own = protocols.forTask(task);
      const ids = own.map((it) => it.id);
      protocols.countUse(ids, claim);
      return { ...leases.queue.find(task.id), claim, protocols: own };
    });
  },
  render(task) {
    if (task === null) return "No task is queued.";
    const { id, title, body, data, check, protocols, claim, run } = task;
    const until = localTime(Date.parse(run?.leaseUntil ?? ""));
    return [
      printable(`Took ${id}: ${title}`),
      ...rows({ Body: body, Data: data, Check: check && `Lorepin will not run it for you: ${check}` }),
      ...protocols.flatMap(({ text }) => rows({ Protocol: text })),
      ...rows({ Claim: `${claim}, until ${until}. It is needed to complete the task, or to renew it.` }),
    ].join("\n");
  },
});

export const renew = defineOperation({
  name: "dispatch renew",
  summary: "Get more time for a task that you took",
  effect: "write",
  input: z.object({ claim, minutes }),
  positional: ["claim"],
  run(context, { claim, minutes }) {
    const leases = Leases.upToDate(context.project());
    return context.project().store.transaction(() => {
      const { id } = heldRun(leases, claim);
      leases.renew(id, minutes * 60_000);
      return { claim: id, leaseUntil: leases.findRun(id)?.leaseUntil ?? "" };
    });
  },
  render: ({ claim, leaseUntil }) => `Claim ${claim} stands until ${localTime(Date.parse(leaseUntil))}.`,
});

export const complete = defineOperation({
  name: "dispatch complete",
  summary: "Finish a task that you took",
  effect: "write",
  input: z.object({
    claim,
    result: z.string().trim().min(1).max(MAX_TEXT).describe("What came of it, for the next brief"),
    failed: z.boolean().default(false).describe("It could not be done"),
  }),
  positional: ["claim", "result..."],
  run(context, { claim, result, failed }) {
    const leases = Leases.upToDate(context.project());
    return context.project().store.transaction(() => {
      const { id } = heldRun(leases, claim);
      leases.finish(id, { ...blankReport(), outcome: failed ? "failed" : "done", answer: result });
      return leases.queue.find(taskIdOf(id));
    });
  },
  render: (task) => taskLineWithVerb(task.status === "failed" ? "Gave up" : "Completed", task),
});
