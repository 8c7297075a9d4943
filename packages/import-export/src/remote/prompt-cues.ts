// A start does not wait for its sync, so its brief may name older work as the last. The next prompt puts that right.
import { briefBranchName, quote } from "@lorepin/core-store/internal";
import { HandoffStore } from "@lorepin/session-memory";
import { type CueSource, goalAndReport, InjectionLog, whoAndWhen } from "@lorepin/session-memory/internal";
import { readState } from "./state.ts";

export const arrivalCues: CueSource = async ({ project, session, agent }) => {
  const { store } = project;
  const { arrivals } = readState(store);
  const briefedAt = arrivals.length > 0 && agent === "" && new InjectionLog(store).briefedAt(session);
  const since = briefedAt ? arrivals.filter(({ at }) => at > briefedAt) : [];
  if (since.length === 0) return [];
  const branch = await project.branch();
  const handoff = new HandoffStore(store).list({ branch: branch ?? "", isWork: true, limit: 1 })[0]?.handoff;
  if (!handoff || !since.some(({ sessionId }) => sessionId === handoff.sessionId)) return [];
  const { goal } = goalAndReport(handoff, 200);
  const text = [
    `Newer work on ${briefBranchName(branch)} has come from another of the user's machines since your brief: ${whoAndWhen(handoff)}.`,
    goal && `Its goal was ${quote(goal)}.`,
    "Call Lorepin's context tool for the brief as it is now.",
  ];
  const subject = handoff.sessionId;
  return [{ reason: "related", subject, keys: [`arrival ${subject}`], text: text.filter(Boolean).join(" ") }];
};
