// A hand-off as text. Ranks say what gets room first; the brief's own sections use the same scale:
// 10s must be there, 20s are what the next agent needs, 30s and 40s are context, and from 50 on it is detail.

import { type Line, line, type Section } from "@lorepin/core-store";
import {
  clip,
  clipMiddle,
  escapeForBrief,
  growingLine,
  quote,
  quoteCode,
} from "@lorepin/core-store/internal";
import { condenseProposal, condenseReport, condenseRequest } from "./condense.ts";
import {
  type CheckFailure,
  type EditedFile,
  type Handoff,
  isScratch,
  projectFiles,
  type UserRequest,
} from "./handoff.ts";
import { goalOf, isCorrection, isFiller, isSubstantial } from "./requests.ts";

/** What checking a hand-off against the repository adds to its lines. */
export interface Remarks {
  file?(file: EditedFile): string | undefined;
  commit?(commit: Handoff["commits"][number]): string | undefined;
  failure?(failure: CheckFailure): string | undefined;
}

const WHOLE = 8000;
const VIA: Record<UserRequest["via"], string> = {
  message: "",
  answer: "",
  interruption: "Interrupting: ",
  rejection: "Declining a step: ",
  parent: "The agent that delegated this: ",
};

function bracket(...remarks: (string | false | undefined)[]): string {
  const said = remarks.filter(Boolean);
  return said.length > 0 ? ` (${said.join("; ")})` : "";
}

export function sayRequest({ text, via, about }: UserRequest, size: number): string {
  const words = VIA[via] + quote(condenseRequest(text, size));
  if (!about) return words;
  const context = condenseProposal(about, size < WHOLE ? Math.min(size, 400) : size);
  return `${words} in ${via === "answer" ? "answer" : "reply"} to ${quote(context)}`;
}

/** After a commit, a further request may be a new goal; code cannot tell, so it only says that this was the first. */
function goalLine(goal: UserRequest, { commits, requests }: Handoff): Line {
  const isOneOfSeveral =
    commits.length > 0 &&
    requests.some((it) => it !== goal && it.worked && isSubstantial(it) && !it.about && !isCorrection(it));
  const label = isOneOfSeveral && !goal.text.startsWith("/goal") ? "First goal" : "Goal";
  return growingLine(
    { 11: 320, 33: 700, 58: 1600, 80: WHOLE },
    (size) => `${label}: ${sayRequest(goal, size)}`,
  );
}

function requestSection(handoff: Handoff, goal: UserRequest | undefined): Section {
  const requests = handoff.requests.filter((request) => request !== goal && !isFiller(request));
  const latest = [requests.at(-1), requests.findLast((it) => isSubstantial(it) && it.text.length > 24)];
  const corrections = requests.filter(isCorrection).reverse();
  const lines = requests.map((request, index) => {
    const age = requests.length - index;
    const say = (size: number): string => sayRequest(request, size);
    if (latest.includes(request)) return growingLine({ 12: 240, 36: 500, 56: 1200, 82: WHOLE }, say);
    const first = corrections.includes(request) ? 23 + corrections.indexOf(request) / 2 : 30 + age / 2;
    return growingLine({ [first]: 170, [52 + age / 10]: 450, 84: WHOLE }, say);
  });
  return {
    heading: "The user also said, oldest first:",
    noun: "message",
    lines,
    omitted: handoff.omitted.requests,
  };
}

function failureSection(handoff: Handoff, remarks: Remarks): Section {
  const lines = handoff.failures.toReversed().map((failure, index): Line => {
    const { command, exitCode, excerpt, partlyPassed, at } = failure;
    const dir = failure.checks[0]?.dir ?? ".";
    const head =
      quoteCode(command, 260) +
      bracket(
        dir !== "." && !command.includes("cd ") && `in ${escapeForBrief(dir)}`,
        Boolean(exitCode) && `exit ${exitCode}`,
        partlyPassed && "a part of it passed later",
        failure.isUnclear
          ? "run again since, with no clear result"
          : handoff.files.some((file) => file.at > at) && "not run again after later edits",
        remarks.failure?.(failure),
      );
    const say = (size: number): string =>
      size > 0 && excerpt ? `${head}: ${quote(clip(excerpt, size))}` : head;
    return growingLine(index < 2 ? { 10: 0, 17: 320, 48: WHOLE } : { 34: 0, 60: WHOLE }, say);
  });
  return { heading: "Failing when last run:", noun: "failing check", lines };
}

function fileSection(handoff: Handoff, remarks: Remarks): Section {
  const own = projectFiles(handoff);
  const files = [...handoff.files.filter((file) => !own.includes(file)), ...own].reverse();
  const lines = files.map((file, index) => {
    const text =
      clipMiddle(escapeForBrief(file.path), 200) +
      bracket(file.deleted && (isScratch(file) ? "made and removed again" : "deleted"), remarks.file?.(file));
    return line(index < 12 ? 19 + index / 4 : 42 + index / 4, text);
  });
  return {
    heading: "Files edited, latest first:",
    inline: true,
    noun: "file",
    lines,
    omitted: handoff.omitted.files,
  };
}

function commitSection(handoff: Handoff, remarks: Remarks): Section {
  const lines = handoff.commits.map((commit, index) => {
    const age = handoff.commits.length - index;
    const text =
      `${commit.sha ?? ""} ${quote(clip(commit.subject, 120))}`.trim() +
      bracket(commit.repository ? `in ${escapeForBrief(commit.repository)}` : remarks.commit?.(commit));
    return line(age <= 3 ? 18 + age / 10 : 38 + age, text);
  });
  return { heading: "Commits:", noun: "commit", lines, omitted: handoff.omitted.commits };
}

export function taskSection(heading: string, { openTasks }: Handoff, rank: number): Section {
  const lines = openTasks.map(({ text, status }, index) =>
    line(
      rank + (index < 6 ? index / 10 : 20 + index),
      quote(clip(text, 200)) + bracket(status === "in_progress" && "in progress"),
    ),
  );
  return { heading, noun: "task", lines };
}

/** The last report with work says most. A later answer to a side question is shown after it, more briefly. */
function reportSections({ reports, requests }: Handoff): Section[] {
  const last = reports.at(-1);
  const isQuoted = (text: string): boolean =>
    text.length <= 170 && requests.some(({ about }) => about === text);
  const earlier = reports.slice(0, -1).filter(({ text }) => !isQuoted(text));
  const main = last && (last.worked || last.text.length > 600) ? last : (earlier.at(-1) ?? last);
  const lineOf = (report: (typeof reports)[number], age: number): Line => {
    const lead =
      report === last ? `The agent's last ${report.midWork ? "words, in mid-work" : "reply"}: ` : "";
    const say = (size: number): string => lead + quote(condenseReport(report.text, size));
    if (report === main) return growingLine({ 21: 400, 29: 900, 46: 1500, 54: 2400, 81: WHOLE }, say);
    if (report === last) return growingLine({ 22: 320, 50: 900, 81: WHOLE }, say);
    return growingLine({ [33 + age * 2]: 340, [47 + age * 3]: 800, 86: WHOLE }, say);
  };
  const lines = earlier.map((report, index) => lineOf(report, earlier.length - index));
  return [
    { heading: "The agent reported earlier:", noun: "report", lines },
    { lines: last ? [lineOf(last, 0)] : [] },
  ];
}

function statusLines({ pullRequests, passes, failures, files, movedTo }: Handoff): Line[] {
  const pass = passes.findLast((run) => run.checks.some((check) => check.kind !== "git"));
  const isPassCurrent = pass && failures.length === 0 && files.every((file) => file.at <= pass.at);
  return [
    ...pullRequests.map((url) => line(20, `Pull request opened: ${url}`)),
    ...(isPassCurrent
      ? [
          line(
            40,
            `Passed after its last edit: ${pass.checks
              .filter(({ kind }) => kind !== "git")
              .map(({ words }) => quoteCode(words, 100))
              .join(", ")}`,
          ),
        ]
      : []),
    ...(movedTo ? [line(13, `The conversation then moved on to branch ${escapeForBrief(movedTo)}.`)] : []),
  ];
}

function planLine(plan: string, isBegun = false): Line {
  const label = isBegun ? "Approved plan, with commits made since" : "Approved plan";
  const sizes = { [isBegun ? 37 : 26]: 200, [isBegun ? 57 : 35]: 900, 85: WHOLE };
  return growingLine(sizes, (size) => `${label}: ${quote(condenseReport(plan, size))}`);
}

export function handoffSections(handoff: Handoff, remarks: Remarks = {}): Section[] {
  const { plan, unfinished } = handoff;
  const goal = goalOf(handoff);
  return [
    { lines: goal ? [goalLine(goal, handoff)] : [] },
    requestSection(handoff, goal),
    { lines: plan ? [planLine(plan, handoff.isPlanBegun)] : [] },
    failureSection(handoff, remarks),
    {
      heading: "Started, with no result recorded:",
      lines: unfinished.map((call) => line(14, quoteCode(call))),
    },
    taskSection("Open tasks:", handoff, 16),
    fileSection(handoff, remarks),
    commitSection(handoff, remarks),
    { lines: statusLines(handoff) },
    ...reportSections(handoff),
  ];
}
