// The usage report: Lorepin's own calls from the ledger, and what each project has recorded.
import { basename } from "node:path";
import { type Context, explain, loadSettings, type Project } from "@lorepin/core-store";
import { catchUp, localTime, projectId, withUserStore } from "@lorepin/core-store/internal";
import { Ledger, Prices } from "@lorepin/llm";
import { type CallTokens, type PastCall, PRICES_AS_OF, priceSettings } from "@lorepin/llm/internal";
import { knownProjects, readProfile } from "@lorepin/project-state";
import { tryRegisterProject, withKnownProject } from "@lorepin/project-state/internal";
import { eachTokenUse, InjectionLog } from "@lorepin/session-memory/internal";
import { ServedOutlines } from "@lorepin/summarizer/internal";
import {
  type CallTotals,
  type OutlineUsage,
  promptTokens,
  RESERVATION_TASK,
  type TextUsage,
} from "./figures.ts";
import { callsOf, NO_CALLS, NO_OUTLINES, NO_TEXTS, outlinesOf, Tally, textsOf } from "./tally.ts";

type GroupedBy<Figures, Field extends string> = (Figures & Record<Field, string>)[];

/** The result of `usage show`. `rows` and `byDay` are sorted by day, and the other lists start with the largest. */
export interface UsageSummary {
  /** The first day, in local time. */
  since: string;
  /** Today, in the same local time. */
  until: string;
  /** Null for all projects. */
  project: string | null;
  pricesAsOf: string;
  /** Lorepin's own model calls. */
  own: {
    total: CallTotals;
    byTask: GroupedBy<CallTotals, "task">;
    byDay: GroupedBy<CallTotals, "day">;
    rows: GroupedBy<CallTotals, "day" | "project" | "provider" | "model" | "task">;
  };
  /** The coding agents' replies, from their transcripts. */
  agents: {
    total: CallTotals;
    byModel: GroupedBy<CallTotals, "client" | "model">;
    byProject: GroupedBy<CallTotals, "project">;
    byDay: GroupedBy<CallTotals, "day">;
    rows: GroupedBy<CallTotals, "day" | "project" | "client" | "model">;
  };
  /** The briefs and cues that hooks gave to agents. */
  injected: {
    total: TextUsage;
    byReason: GroupedBy<TextUsage, "reason">;
    rows: GroupedBy<TextUsage, "day" | "project" | "reason" | "subject">;
  };
  /** The outlines that agents got in place of a file's source. */
  outlines: {
    total: OutlineUsage;
    byFile: GroupedBy<OutlineUsage, "project" | "path">;
    rows: GroupedBy<OutlineUsage, "day" | "project" | "via" | "path">;
  };
}

/** Every time zone's midnight falls on a quarter of an hour, so all times within one quarter have the same day. */
const QUARTER_HOUR_MS = 900_000;
let latest = { quarter: Number.NaN, day: "" };

/** Caches the last answer, since formatting each record's day would take most of a report's time. */
function dayOf(at: number): string {
  const quarter = Math.floor(at / QUARTER_HOUR_MS);
  if (quarter !== latest.quarter) latest = { quarter, day: localTime(at).slice(0, 10) };
  return latest.day;
}

const amountsOf = (tokens: CallTokens, usd: number | null): Partial<typeof NO_CALLS> => ({
  count: 1,
  inputTokens: tokens.input,
  outputTokens: tokens.output,
  cacheReadTokens: tokens.cacheRead,
  cacheWriteTokens: tokens.cacheWrite,
  unpriced: Number(usd === null),
  pricedUsd: usd ?? 0,
});

function costOf(call: PastCall, prices: Prices): number | null {
  const { provider, model: id, isMetered, costUsd } = call;
  // Claude Code states its own figure, and knows which model it took for a name such as "haiku".
  if (provider === "claude-cli" && costUsd !== null) return costUsd;
  // A task that ran in Claude Code was priced with its one-hour cache writes, which the ledger does not keep apart.
  if (provider === "claude-code" && costUsd !== null) return costUsd;
  const usd = prices.ofCall({ provider, id }, call);
  if (!isMetered) return provider === "ollama" ? usd : null;
  // A rejected call used no tokens, so it cost nothing even if its model has no price.
  return call.input + call.output + call.cacheRead + call.cacheWrite === 0 ? 0 : usd;
}

const byTokens = (a: CallTotals, b: CallTotals): number => promptTokens(b) - promptTokens(a);

export const loadPrices = async ({ env }: Context): Promise<Prices> =>
  new Prices(await loadSettings(priceSettings, undefined, env));

/** Brings the current project, or each of the user's projects, up to date and visits it. */
async function eachProject(
  context: Context,
  isAll: boolean,
  visit: (project: Project, name: string) => void,
): Promise<void> {
  if (!isAll) {
    tryRegisterProject(context.project());
    await catchUp(context, "conversations");
    return visit(context.project(), readProfile(context.project()).name);
  }
  const all = knownProjects(context.env);
  for (const known of all.filter(({ missing }) => !missing)) {
    const isNameShared = all.some((other) => other !== known && other.name === known.name);
    await withKnownProject(context, known, async (there) => {
      await catchUp(there, "conversations");
      const project = there.project();
      visit(project, isNameShared ? `${known.name} (${projectId(project.store).slice(0, 4)})` : known.name);
    }).catch((error) => context.warn(`${known.root} was left out: ${explain(error)}`));
  }
}

/** Adds up all usage from the time `since` on, for the current project or for all. */
export async function summarizeUsage(context: Context, since: number, isAll: boolean): Promise<UsageSummary> {
  const prices = await loadPrices(context);
  const own = new Tally(["day", "project", "provider", "model", "task"], NO_CALLS, callsOf);
  const agents = new Tally(["day", "project", "client", "model"], NO_CALLS, callsOf);
  const injected = new Tally(["day", "project", "reason", "subject"], NO_TEXTS, textsOf);
  const outlines = new Tally(["day", "project", "via", "path"], NO_OUTLINES, outlinesOf);
  const namesById = new Map<string | null, string>();
  const owners = new Map<string, Project["store"]>();

  await eachProject(context, isAll, ({ store }, project) => {
    // A copy of a repository holds its original's records, which count only for the first project that has them.
    const isOwn = (key: string): boolean => {
      if (isAll && !owners.has(key)) owners.set(key, store);
      return !isAll || owners.get(key) === store;
    };
    namesById.set(projectId(store), project);
    eachTokenUse(store, since, (reply) => {
      const { key, at, client, model } = reply;
      const usd = prices.ofCall({ provider: client, id: model }, reply);
      if (isOwn(key)) agents.add({ day: dayOf(at), project, client, model }, amountsOf(reply, usd));
    });
    new InjectionLog(store).eachSince(since, ({ at, reason, subject, characters }) => {
      if (isOwn(`${at} ${reason} ${subject}`))
        injected.add({ day: dayOf(at), project, reason, subject }, { count: 1, characters });
    });
    new ServedOutlines(store).eachSince(since, ({ at, via, path, ...sizes }) => {
      if (isOwn(`${at} ${via} ${path}`))
        outlines.add({ day: dayOf(at), project, via, path }, { count: 1, ...sizes });
    });
  });

  function addOwnCall(call: PastCall): void {
    if (call.task === RESERVATION_TASK) return;
    const { at, provider, model, latencyMs } = call;
    const project = namesById.get(call.projectId) ?? basename(call.project ?? "");
    const task = call.taskType ? `${call.task}: ${call.taskType}` : call.task;
    const timing = latencyMs !== null && { timed: 1, latencyMs };
    const amounts = {
      ...amountsOf(call, costOf(call, prices)),
      ...timing,
      // A call is "stopped" when its task is cancelled or out of time, which is no failure of the call.
      failed: Number(call.outcome !== "ok" && call.outcome !== "stopped"),
    };
    own.add({ day: dayOf(at), project, provider, model, task }, amounts);
  }
  const onlyId = isAll ? null : projectId(context.project().store);
  withUserStore(context.env, (store) => new Ledger(store).eachSince(since, onlyId, addOwnCall));

  return {
    since: dayOf(since),
    until: dayOf(Date.now()),
    project: namesById.get(onlyId) ?? null,
    pricesAsOf: PRICES_AS_OF,
    own: {
      total: own.total(),
      byTask: own.by(["task"]).sort(byTokens),
      byDay: own.by(["day"]),
      rows: own.by(),
    },
    agents: {
      total: agents.total(),
      byModel: agents.by(["client", "model"]).sort(byTokens),
      byProject: agents.by(["project"]).sort(byTokens),
      byDay: agents.by(["day"]),
      rows: agents.by(),
    },
    injected: {
      total: injected.total(),
      byReason: injected.by(["reason"]).sort((a, b) => b.characters - a.characters),
      rows: injected.by(),
    },
    outlines: {
      total: outlines.total(),
      byFile: outlines.by(["project", "path"]).sort((a, b) => b.sourceCharacters - a.sourceCharacters),
      rows: outlines.by(),
    },
  };
}
