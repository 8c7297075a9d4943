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
import { goalOf, isChore, isCorrection, isQuestion, isSubstantial } from "../handoff/requests.ts";
import { isMergeSubject, passedAfterLastEdit } from "../handoff/sections.ts";
import { HEADER_START, HEADINGS, type SharedHeader } from "../shared/parse.ts";
import type { BranchFacts } from "./gather.ts";
import { blockText, codeBlock, inlineCode, inlineText } from "./markdown.ts";

const MAX_REQUESTS = 10;
const MAX_FILES = 30;

/** Takes out of a recorded text what must not be shared. */
type Clean = (text: string) => string;
type Parts = Partial<Record<keyof typeof HEADINGS, string>>;

const list = (items: string[]): string => items.map((it) => `- ${it}`).join("\n");

/** No value can end the comment, or start a line of its own. */
function headerText({ uncommitted, ...fields }: SharedHeader): string {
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

/** The agent's report of the work. Its replies to other talk are not shared. */
function stateText(handoff: Handoff, goneCount: number, clean: Clean): string {
  const reports = handoff.reports.filter(({ worked }) => worked || handoff.workedAt === undefined);
  const [closing, last] = [reports.findLast(({ midWork }) => !midWork), reports.at(-1)];
  return [
    closing && blockText(withoutClosingQuestion(clean(closing.text)), 3000),
    last?.midWork && `The agent stopped in mid-work, after saying:\n\n${blockText(clean(last.text), 800)}`,
    goneCount > 0 && `The edits to ${plural(goneCount, "file")} have since been undone or set aside.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Only what steered the work is shared. Questions and other talk are not. */
const steeredWork = (request: UserRequest): boolean =>
  !isChore(request) &&
  (request.worked
    ? isSubstantial(request) || request.about !== undefined
    : isCorrection(request) && !isQuestion(request.text));

function failureText(failure: CheckFailure, { files }: Handoff, clean: Clean): string {
  const { checks, exitCode, excerpt, at } = failure;
  const dir = checks[0]?.dir ?? ".";
  const facts = [
    dir !== "." && `in ${inlineCode(clean(dir))}`,
    exitCode && `exit ${exitCode}`,
    files.some((file) => file.at > at) && "not run again after later edits",
  ].filter(Boolean);
  const command = inlineCode(clip(clean(commandOf(failure)), 300));
  const head = command + (facts.length > 0 ? ` (${facts.join("; ")})` : "");
  return excerpt ? `${head}\n\n${codeBlock(clip(clean(excerpt.replaceAll(" | ", "\n")), 1000))}` : head;
}

function workParts(handoff: Handoff, goneCount: number, clean: Clean): Parts {
  const { requests, plan, failures, commits, files } = handoff;
  const goal = goalOf(handoff);
  const later = requests.slice(goal ? requests.indexOf(goal) + 1 : 0).filter(steeredWork);
  const paths = files
    .slice(-MAX_FILES)
    .map(({ path, deleted }) => inlineCode(clean(path)) + (deleted ? " (deleted)" : ""))
    .sort();
  const more = files.length - paths.length + handoff.omitted.files;
  return {
    goal: goal && goalText(goal, clean),
    requests: list(later.slice(-MAX_REQUESTS).map((it) => requestText(it, 400, clean))),
    plan: plan && plan !== goal?.text ? planText(clean(plan)) : undefined,
    state: stateText(handoff, goneCount, clean),
    failing: failures.map((it) => failureText(it, handoff, clean)).join("\n\n"),
    passed: list([...new Set(passedAfterLastEdit(handoff).map((it) => inlineCode(clip(clean(it), 200))))]),
    commits: list(
      commits.filter((it) => !isMergeSubject(it.subject)).map((it) => inlineText(clean(it.subject))),
    ),
    files: list([...paths, ...(more > 0 ? [`and ${more} more`] : [])]),
  };
}

/** A plan's title, or else what a forge would propose: the subject of the only commit, or the branch's name. */
function titleOf(branch: string, handoff: Handoff | undefined, clean: Clean): string {
  const goal = handoff && goalOf(handoff)?.text;
  const plan = goal && isPlan(goal) ? goal : handoff?.plan;
  const [only, second] = handoff?.commits ?? [];
  const name = branch.replace(/[-_]+/g, " ").replace(/^./, (first) => first.toUpperCase());
  return (plan && planOutline(clean(plan), 100)?.title) || clean(only && !second ? only.subject : name);
}

/** Returns the file's text, or `undefined` if it would say nothing. */
export function formatShared(
  header: SharedHeader & { branch: string },
  { handoff, goneCount, goodbyes, focus, todos }: BranchFacts,
  clean: Clean,
): string | undefined {
  const tasks = [...todos, ...(handoff?.openTasks ?? [])];
  const taskText = (text: string): string => {
    const begun = tasks.find((it) => it.text === text && ["in_progress", "blocked"].includes(it.status));
    const mark = begun ? ` (${begun.status.replace("_", " ")})` : "";
    return `[ ] ${inlineText(clip(clean(text), 500))}${mark}`;
  };
  const parts: Parts = {
    goodbye: goodbyes.map((it) => blockText(clean(it), 4000)).join("\n\n"),
    focus: focus && blockText(clean(focus), 2000),
    todos: list(distinct(tasks.map(({ text }) => text)).map(taskText)),
    ...(handoff && workParts(handoff, goneCount, clean)),
  };
  const sections = Object.entries(HEADINGS).flatMap(([name, heading]) => {
    const text = parts[name as keyof Parts];
    return text ? `## ${heading}\n\n${text}` : [];
  });
  const title = `# ${inlineText(clip(titleOf(header.branch, handoff, clean), 200))}`;
  return sections.length > 0 ? `${[headerText(header), title, ...sections].join("\n\n")}\n` : undefined;
}
