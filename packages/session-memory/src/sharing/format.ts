// Writes the file of a shared hand-off. It is meant to serve as a pull request's description too.
import { clip, oneLine, plural } from "@lorepin/core-store/internal";
import { commandOf } from "../brief/failing.ts";
import { distinct } from "../goodbye/suggest.ts";
import {
  condenseProposal,
  condenseRequest,
  isPlan,
  PURPOSE,
  planOutline,
  withoutClosingQuestion,
} from "../handoff/condense.ts";
import type { CheckFailure, Handoff, UserRequest } from "../handoff/handoff.ts";
import { continueHandoff } from "../handoff/lists.ts";
import { goalOf, isChore, isSubstantial } from "../handoff/requests.ts";
import { isMergeSubject, passedAfterLastEdit } from "../handoff/sections.ts";
import { blocksUnder, HEADER_START, HEADINGS, type SharedHeader } from "../shared/parse.ts";
import { type Clean, NOT_RUN, type Parts, withCarried } from "./carry-over.ts";
import type { BranchFacts } from "./gather.ts";
import { blockText, codeBlock, inlineCode, inlineText } from "./markdown.ts";
import type { PreviousFile } from "./previous.ts";

const MAX_REQUESTS = 10;
const MAX_FILES = 30;

const list = (items: string[]): string => [...new Set(items)].map((it) => `- ${it}`).join("\n");

/** No value can end the comment, or start a line of its own. */
export function headerText({ uncommitted, ...fields }: SharedHeader): string {
  const rows = [...Object.entries(fields), ...uncommitted.map((path) => ["uncommitted", path])];
  const lines = rows.flatMap(([name, value]) =>
    value ? `${name}: ${oneLine(value).replace(/[%<>]/g, encodeURIComponent)}` : [],
  );
  return [HEADER_START, ...lines, "-->"].join("\n");
}

/** A plan is given as its title and its purpose, and a "yes" with what it agreed to. */
function requestText({ text, about }: UserRequest, size: number, clean: Clean): string {
  const plan = isPlan(text) && planOutline(clean(text), size);
  if (plan) return inlineText([plan.title, plan.purpose].filter(Boolean).join(": "));
  const words = condenseRequest(clean(text), size);
  return inlineText(about ? `“${words}”, in reply to “${condenseProposal(clean(about), size)}”` : words);
}

/** A plan's steps go out of date as the work goes on, so only its section about its purpose is shared. */
function planText(plan: string): string {
  const section = plan.split(/^#{1,3} +/m).find((it, index) => index > 1 && PURPOSE.test(it));
  const outline = planOutline(plan, 1200);
  const summary = outline && (outline.purpose || outline.title);
  return blockText(section?.replace(/.*/, "").trim() || summary || plan, 1500);
}

function goalText(goal: UserRequest, clean: Clean): string {
  if (isPlan(goal.text)) return planText(clean(goal.text));
  if (goal.about) return requestText(goal, 600, clean);
  return blockText(clean(goal.text).replace(/^\/goal /, ""), 1500);
}

/** A bare "continue" or "commit that" says nothing of the work. */
const saysSomething = (request: UserRequest): boolean =>
  !isChore(request) && (isSubstantial(request) || request.about !== undefined);

const statedGoal = (handoff: Handoff): UserRequest | undefined =>
  goalOf({ requests: handoff.requests.filter(saysSomething) });

function reportText({ reports }: Handoff, size: number, clean: Clean): string[] {
  const closing = reports.findLast(({ worked, midWork }) => worked && !midWork);
  const last = reports.findLast(({ worked }) => worked);
  return [
    closing ? blockText(withoutClosingQuestion(clean(closing.text)), size) : "",
    last?.midWork
      ? `The agent stopped in mid-work, after saying:\n\n${blockText(clean(last.text), 800)}`
      : "",
  ].filter(Boolean);
}

/** The report of the main work, and then those of the others, each with what it was about. */
function stateText({ works, main, goneCount, keepsGoal, hasNewerWork }: BranchFacts, clean: Clean): string {
  const lead = keepsGoal && !hasNewerWork ? undefined : main;
  const others = works.flatMap((work, index) => {
    const [goal, report] = [statedGoal(work), reportText(work, 800, clean)];
    const when = lead && index > works.indexOf(lead) ? "Later" : "Earlier";
    const label = `${when}${goal ? `, on “${requestText(goal, 120, clean)}”` : ""}:`;
    return work === lead || report.length === 0 ? [] : [label, ...report];
  });
  return [
    ...(lead ? reportText(lead, 3000, clean) : []),
    ...others,
    ...(goneCount > 0
      ? [`The edits to ${plural(goneCount, "file")} have since been undone or set aside.`]
      : []),
  ].join("\n\n");
}

function failureText(failure: CheckFailure, { files }: Handoff, clean: Clean): string {
  const { checks, exitCode, excerpt, at } = failure;
  const dir = checks[0]?.dir ?? ".";
  const facts = [
    dir !== "." && `in ${inlineCode(clean(dir))}`,
    exitCode && `exit ${exitCode}`,
    files.some((file) => file.at > at) && NOT_RUN,
  ].filter(Boolean);
  const command = inlineCode(clip(clean(commandOf(failure)), 300));
  const head = command + (facts.length > 0 ? ` (${facts.join("; ")})` : "");
  return excerpt ? `${head}\n\n${codeBlock(clip(clean(excerpt.replaceAll(" | ", "\n")), 1000))}` : head;
}

function workParts(facts: BranchFacts, main: Handoff, hasGoal: boolean, clean: Clean): Parts {
  const failures = facts.works.flatMap((it) => it.failures);
  const all = { ...facts.works.reduce(continueHandoff), failures };
  const goal = hasGoal ? undefined : statedGoal(main);
  const asked = facts.works
    .flatMap(({ requests }) => requests)
    .filter((it) => it !== goal && saysSomething(it));
  const plan = main.plan ?? all.plan;
  const paths = all.files
    .slice(-MAX_FILES)
    .map(({ path, deleted }) => inlineCode(clean(path)) + (deleted ? " (deleted)" : ""))
    .sort();
  const more = all.files.length - paths.length + all.omitted.files;
  return {
    [HEADINGS.goal]: goal && goalText(goal, clean),
    [HEADINGS.requests]: list(asked.slice(-MAX_REQUESTS).map((it) => requestText(it, 400, clean))),
    [HEADINGS.plan]: plan && plan !== goal?.text ? planText(clean(plan)) : undefined,
    [HEADINGS.state]: stateText(facts, clean),
    [HEADINGS.failing]: failures.map((it) => failureText(it, all, clean)).join("\n\n"),
    [HEADINGS.passed]: list(passedAfterLastEdit(all).map((it) => inlineCode(clip(clean(it), 200)))),
    [HEADINGS.files]: list([...paths, ...(more > 0 ? [`and ${more} more`] : [])]),
  };
}

/** A plan's title, or else what a forge would propose: the subject of the main work's only commit, or the branch's name. */
function titleOf(branch: string, { main, commits, handOvers }: BranchFacts, clean: Clean): string {
  const goal = main && statedGoal(main)?.text;
  const plan = goal && isPlan(goal) ? goal : main?.plan;
  const subjects = main?.commits.map(({ subject }) => subject) ?? commits;
  const [only, second] = subjects.filter((it) => !handOvers.includes(it) && !isMergeSubject(it));
  const name = branch.replace(/[-_]+/g, " ").replace(/^./, (first) => first.toUpperCase());
  return (plan && planOutline(clean(plan), 100)?.title) || clean(only && !second ? only : name);
}

/** Returns the file's text below its header, or `undefined` if it would say nothing. */
export function formatBody(
  branch: string,
  facts: BranchFacts,
  previous: PreviousFile | undefined,
  clean: Clean,
): string | undefined {
  const { works, main, goodbyes, focus, todos, commits, keepsGoal } = facts;
  const tasks = [...todos, ...works.flatMap(({ openTasks }) => openTasks)];
  const taskText = (text: string): string => {
    const begun = tasks.find((it) => it.text === text && ["in_progress", "blocked"].includes(it.status));
    const mark = begun ? ` (${begun.status.replace("_", " ")})` : "";
    return `[ ] ${inlineText(clip(clean(text), 500))}${mark}`;
  };
  const kept = keepsGoal ? previous : undefined;
  const hasGoal = kept !== undefined && blocksUnder(kept, HEADINGS.goal).length > 0;
  const own: Parts = {
    [HEADINGS.goodbye]: goodbyes.map((it) => blockText(clean(it), 4000)).join("\n\n"),
    [HEADINGS.focus]: focus && blockText(clean(focus), 2000),
    [HEADINGS.todos]: list(distinct(tasks.map(({ text }) => text)).map(taskText)),
    [HEADINGS.commits]: list(commits.filter((it) => !isMergeSubject(it)).map((it) => inlineText(clean(it)))),
    ...(main && workParts(facts, main, hasGoal, clean)),
  };
  const parts = previous ? withCarried(own, previous, facts, clean) : own;
  // Text that stands directly under the title has no heading.
  const sections = [...new Set(["", ...Object.values(HEADINGS), ...Object.keys(parts)])].flatMap((heading) =>
    parts[heading] ? (heading && `## ${heading}\n\n`) + parts[heading] : [],
  );
  const title = kept?.title ? clean(kept.title) : titleOf(branch, facts, clean);
  return sections.length > 0 ? [`# ${inlineText(clip(title, 200))}`, ...sections].join("\n\n") : undefined;
}
