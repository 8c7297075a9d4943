// The usage report: Lorepin's own calls from the ledger, and what each project has recorded.
import { basename } from "node:path";
import { localTime } from "@lorepin/core-store/internal";
import type { Prices } from "@lorepin/llm";
import type { PastCall, Tokens } from "@lorepin/llm/internal";
import { PRICES_AS_OF } from "@lorepin/llm/internal";
import { type Calls, type Outlines, promptTokens, type Texts } from "./figures.ts";
import {
  CALL_SUMS,
  callsOf,
  OUTLINE_SUMS,
  outlinesOf,
  type Sums,
  Tally,
  TEXT_SUMS,
  textsOf,
} from "./tally.ts";

type Place = { day: string; project: string };
type OwnLabel = Place & { provider: string; model: string; task: string };
type AgentLabel = Place & { client: string; model: string };
type InjectionLabel = Place & { reason: string; subject: string };
type OutlineLabel = Place & { via: string; path: string };

/** `rows` are the finest groups, oldest first; the other lists start with the largest, or with the first day. */
export interface UsageSummary {
  /** The first day, in local time. */
  since: string;
  /** Null for all projects. */
  project: string | null;
  pricesAsOf: string;
  /** Lorepin's own model calls. */
  own: {
    total: Calls;
    byTask: (Calls & { task: string })[];
    byDay: (Calls & { day: string })[];
    rows: (Calls & OwnLabel)[];
  };
  /** The coding agents' replies, from their transcripts. */
  agents: {
    total: Calls;
    byModel: (Calls & { client: string; model: string })[];
    byProject: (Calls & { project: string })[];
    byDay: (Calls & { day: string })[];
    rows: (Calls & AgentLabel)[];
  };
  /** What agents were told unasked. */
  injected: { total: Texts; byReason: (Texts & { reason: string })[]; rows: (Texts & InjectionLabel)[] };
  /** What they were given in place of a file's source. */
  outlines: {
    total: Outlines;
    byFile: (Outlines & { project: string; path: string })[];
    rows: (Outlines & OutlineLabel)[];
  };
}

type Visit<Item> = (visit: (item: Item & { at: number }) => void) => void;

/** What one project has recorded since the report's first day. */
export interface ProjectRecords {
  id: string;
  name: string;
  replies: Visit<Tokens & { key: string; client: string; model: string; hourWrite: number }>;
  injections: Visit<{ reason: string; subject: string; characters: number }>;
  outlines: Visit<{
    via: string;
    path: string;
    characters: number;
    sourceCharacters: number;
    readWhole: number;
  }>;
}

/** No time zone's midnight falls within one. */
const QUARTER_HOUR_MS = 900_000;
let latest = { quarter: Number.NaN, day: "" };

/** Records come in order of time, and working out each one's day anew would take most of a report's time. */
function dayOf(at: number): string {
  const quarter = Math.floor(at / QUARTER_HOUR_MS);
  if (quarter !== latest.quarter) latest = { quarter, day: localTime(at).slice(0, 10) };
  return latest.day;
}

function amountsOf(tokens: Tokens, usd: number | null): Sums<(typeof CALL_SUMS)[number]> {
  return {
    count: 1,
    failed: 0,
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cacheReadTokens: tokens.cacheRead,
    cacheWriteTokens: tokens.cacheWrite,
    timed: 0,
    latencyMs: 0,
    unpriced: Number(usd === null),
    pricedUsd: usd ?? 0,
  };
}

const listed = <Label, Of, Figures>(
  groups: { label: Label; sums: Of }[],
  figuresOf: (sums: Of) => Figures,
): (Label & Figures)[] => groups.map(({ label, sums }) => ({ ...label, ...figuresOf(sums) }));

const byTokens = (a: Calls, b: Calls): number => promptTokens(b) - promptTokens(a);

export class UsageReport {
  readonly #prices: Prices;
  readonly #names = new Map<string | null, string>();
  readonly #own = new Tally<OwnLabel, (typeof CALL_SUMS)[number]>(CALL_SUMS);
  readonly #agents = new Tally<AgentLabel, (typeof CALL_SUMS)[number]>(CALL_SUMS);
  readonly #injected = new Tally<InjectionLabel, (typeof TEXT_SUMS)[number]>(TEXT_SUMS);
  readonly #outlines = new Tally<OutlineLabel, (typeof OUTLINE_SUMS)[number]>(OUTLINE_SUMS);

  constructor(prices: Prices) {
    this.#prices = prices;
  }

  addProject({ id, name: project, replies, injections, outlines }: ProjectRecords): void {
    this.#names.set(id, project);
    replies((reply) => {
      const { at, client, model } = reply;
      const usd = this.#prices.ofCall({ provider: client, id: model }, reply);
      this.#agents.add({ day: dayOf(at), project, client, model }, amountsOf(reply, usd));
    });
    injections(({ at, reason, subject, characters }) =>
      this.#injected.add({ day: dayOf(at), project, reason, subject }, { count: 1, characters }),
    );
    outlines(({ at, via, path, ...sizes }) =>
      this.#outlines.add({ day: dayOf(at), project, via, path }, { count: 1, ...sizes }),
    );
  }

  /** After the projects, which give it its project's name. */
  addCall(call: PastCall): void {
    const { at, provider, model, latencyMs } = call;
    const project = this.#names.get(call.projectId) ?? basename(call.project ?? "");
    const task = call.taskType ? `${call.task}: ${call.taskType}` : call.task;
    this.#own.add(
      { day: dayOf(at), project, provider, model, task },
      {
        ...amountsOf(call, this.#costOf(call)),
        failed: Number(call.outcome !== "ok"),
        timed: Number(latencyMs !== null),
        latencyMs: latencyMs ?? 0,
      },
    );
  }

  finish(since: number, project: string | null): UsageSummary {
    const [own, agents, injected, outlines] = [this.#own, this.#agents, this.#injected, this.#outlines];
    return {
      since: dayOf(since),
      project,
      pricesAsOf: PRICES_AS_OF,
      own: {
        total: callsOf(own.total()),
        byTask: listed(own.by("task"), callsOf).sort(byTokens),
        byDay: listed(own.by("day"), callsOf),
        rows: listed(own.by("day", "project", "provider", "model", "task"), callsOf),
      },
      agents: {
        total: callsOf(agents.total()),
        byModel: listed(agents.by("client", "model"), callsOf).sort(byTokens),
        byProject: listed(agents.by("project"), callsOf).sort(byTokens),
        byDay: listed(agents.by("day"), callsOf),
        rows: listed(agents.by("day", "project", "client", "model"), callsOf),
      },
      injected: {
        total: textsOf(injected.total()),
        byReason: listed(injected.by("reason"), textsOf).sort((a, b) => b.characters - a.characters),
        rows: listed(injected.by("day", "project", "reason", "subject"), textsOf),
      },
      outlines: {
        total: outlinesOf(outlines.total()),
        byFile: listed(outlines.by("project", "path"), outlinesOf).sort(
          (a, b) => b.sourceCharacters - a.sourceCharacters,
        ),
        rows: listed(outlines.by("day", "project", "via", "path"), outlinesOf),
      },
    };
  }

  /** Claude Code states its own figure, and knows which model it took for a name such as "haiku". */
  #costOf(call: PastCall): number | null {
    const { provider, model: id, isMetered, costUsd } = call;
    if (provider === "claude-cli" && costUsd !== null) return costUsd;
    const usd = this.#prices.ofCall({ provider, id }, call);
    if (!isMetered) return provider === "ollama" ? usd : null;
    // A call that was turned away used nothing, whatever the model.
    return call.input + call.output + call.cacheRead + call.cacheWrite === 0 ? 0 : usd;
  }
}
