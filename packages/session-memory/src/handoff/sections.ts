// Turns a hand-off into sections of a brief.

import { type Line, line, PRIORITY, type Section } from "@lorepin/core-store";
import {
  clip,
  clipMiddle,
  escapeForBrief,
  growingLine,
  quote,
  quoteCode,
} from "@lorepin/core-store/internal";
import {
  condenseProposal,
  condenseReport,
  condenseRequest,
  isPlan,
  planOutline,
  withoutClosingQuestion,
} from "./condense.ts";
import {
  type AgentReport,
  type CheckFailure,
  type EditedFile,
  type Handoff,
  isScratch,
  mainReport,
  projectFiles,
  type UserRequest,
} from "./handoff.ts";
import {
  goalOf,
  isBareCommand,
  isChore,
  isCorrection,
  isFiller,
  isSubstantial,
  setsRule,
} from "./requests.ts";

/** What checking a hand-off against the repository adds to its lines. */
export interface HandoffAnnotations {
  file?(file: EditedFile): string | undefined;
  commit?(commit: Handoff["commits"][number]): string | undefined;
  /** The hash of a commit that printed none. */
  hash?(commit: Handoff["commits"][number]): string | undefined;
  failure?(failure: CheckFailure): string | undefined;
}

/** The size at which a request is quoted whole. */
const WHOLE = Math.max(...Object.values(PRIORITY.goal));
/** A longer reply to "commit" says more than that it did. */
const ROUTINE_REPLY = 700;
const VIA: Record<UserRequest["via"], string> = {
  message: "",
  answer: "",
  interruption: "Interrupting: ",
  rejection: "Declining a step: ",
  parent: "The agent that delegated this: ",
  script: "",
};

type OptionalText = string | false | null | undefined;

/** Makes a section with no heading, and with a line for each text that is present. */
export const textSection = (rank: number, ...texts: OptionalText[]): Section => ({
  lines: texts.flatMap((text) => (text ? line(rank, text) : [])),
});

function bracket(...annotations: OptionalText[]): string {
  const said = annotations.filter(Boolean);
  return said.length > 0 ? ` (${said.join("; ")})` : "";
}

/** Quotes a plan as its title and its purpose. Only the whole of it has the steps. */
function quotePlan(text: string, size: number): string | undefined {
  const plan = planOutline(text, size < 900 ? Math.min(size, 300) : size, size >= WHOLE);
  return plan && [plan.title, plan.purpose].filter(Boolean).map(quote).join(": ");
}

/** Quotes a message in about `size` characters, with what it answered. */
export function quoteRequest({ text, via, about }: UserRequest, size: number): string {
  const plan = isPlan(text) && quotePlan(text, size);
  const words = VIA[via] + (plan ? `the plan ${plan}` : quote(condenseRequest(text, size)));
  if (via === "script") return `${words} (from a script)`;
  if (!about) return words;
  const context = condenseProposal(about, size < WHOLE ? Math.min(size, size <= 600 ? 240 : 400) : size);
  return `${words} in ${via === "answer" ? "answer" : "reply"} to ${quote(context)}`;
}

const isTask = (request: UserRequest): boolean => request.worked === true && isSubstantial(request);

/** Code cannot tell whether a later request that led to edits began a new task, so the line says that there were more. */
function goalLine(goal: UserRequest, { requests, beganElsewhere }: Handoff): Line {
  const later = requests.slice(requests.findIndex(({ worked }) => worked) + 1);
  const isFirst =
    !goal.text.startsWith("/goal") && later.some((it) => it !== goal && isTask(it) && !isCorrection(it));
  const more = bracket(
    beganElsewhere && "the conversation began on another branch",
    isFirst && "more work was asked for later",
  );
  return growingLine(PRIORITY.goal, (size) => `Goal: ${quoteRequest(goal, size)}${more}`);
}

function requestSection(handoff: Handoff, goal: UserRequest | undefined): Section {
  const goalAt = handoff.requests.indexOf(goal as UserRequest);
  const requests = handoff.requests.filter(
    (request, index) => request !== goal && !isFiller(request) && !(index < goalAt && isBareCommand(request)),
  );
  const latest = [requests.at(-1), requests.findLast((it) => isSubstantial(it) && it.text.length > 24)];
  const newestFirst = requests.filter((it) => !latest.includes(it)).reverse();
  const groups = [
    { members: newestFirst.filter(setsRule), sizesOf: PRIORITY.rule },
    { members: newestFirst.filter(isTask), sizesOf: PRIORITY.laterTask },
    { members: newestFirst.filter((it) => isCorrection(it) && !setsRule(it)), sizesOf: PRIORITY.correction },
  ];
  const lines = requests.map((request, index) => {
    const age = requests.length - index;
    const say = (size: number): string => quoteRequest(request, size);
    if (latest.includes(request)) return growingLine(PRIORITY.latestRequest, say);
    const group = groups.find(({ members }) => members.includes(request));
    return growingLine(
      group?.sizesOf(group.members.indexOf(request), age) ?? PRIORITY.otherRequest(age),
      say,
    );
  });
  return {
    heading: "The user also said, oldest first:",
    noun: "message",
    lines,
    omitted: handoff.omitted.requests,
  };
}

function failureSection(handoff: Handoff, annotations: HandoffAnnotations): Section {
  const lines = handoff.failures.toReversed().map((failure, index): Line => {
    const { checks, exitCode, excerpt, at } = failure;
    const dir = checks[0]?.dir ?? ".";
    const head =
      quoteCode(checks.map(({ words }) => words).join(" && "), 200) +
      bracket(
        dir !== "." && `in ${escapeForBrief(dir)}`,
        Boolean(exitCode) && `exit ${exitCode}`,
        handoff.files.some((file) => file.at > at) && "not run again after later edits",
        annotations.failure?.(failure),
      );
    const say = (size: number): string =>
      size > 0 && excerpt ? `${head}: ${quote(clip(excerpt, size))}` : head;
    return growingLine(PRIORITY.failingCheck(index), say);
  });
  return { heading: "Failing when last run:", noun: "failing check", lines };
}

function fileSection(handoff: Handoff, annotations: HandoffAnnotations): Section {
  const own = projectFiles(handoff);
  const files = [...handoff.files.filter((file) => !own.includes(file)), ...own].reverse();
  const lines = files.map((file, index) => {
    const text =
      clipMiddle(escapeForBrief(file.path), 200) +
      bracket(
        file.deleted && (isScratch(file) ? "made and removed again" : "deleted"),
        annotations.file?.(file),
      );
    return line(PRIORITY.editedFile(index), text);
  });
  return {
    heading: "Files edited, latest first:",
    inline: true,
    noun: "file",
    lines,
    omitted: handoff.omitted.files,
  };
}

/** Whether git or a forge wrote a commit's subject, for a merge. Such a subject says nothing of the work. */
export const isMergeSubject = (subject: string): boolean =>
  /^Merged? (?:(?:remote-tracking )?branch(?:es)? |pull request |commit |tag |PR \d|\S+ into \S+$)/.test(
    subject,
  );

function ownCommitSection(handoff: Handoff, annotations: HandoffAnnotations): Section {
  const commits = handoff.commits.filter(({ subject }) => !isMergeSubject(subject));
  const lines = commits.map((commit, index) => {
    const text =
      `${commit.sha ?? annotations.hash?.(commit) ?? ""} ${quote(clip(commit.subject, 120))}`.trim() +
      bracket(commit.repository ? `in ${escapeForBrief(commit.repository)}` : annotations.commit?.(commit));
    return line(PRIORITY.ownCommit(commits.length - index), text);
  });
  return { heading: "Commits:", noun: "commit", lines, omitted: handoff.omitted.commits };
}

export function taskSection(heading: string, { openTasks }: Handoff, rankOf: (i: number) => number): Section {
  const lines = openTasks.map(({ text, status }, index) =>
    line(rankOf(index), quote(clip(text, 200)) + bracket(status === "in_progress" && "in progress")),
  );
  return { heading, noun: "task", lines };
}

/** The main report says what was done. The last reply is shown too, unless it only confirms a commit. */
function reportSections(handoff: Handoff): Section[] {
  const { reports, requests } = handoff;
  const [main, last, request] = [mainReport(handoff), reports.at(-1), requests.at(-1)];
  const isQuoted = (text: string): boolean =>
    text.length <= 170 && requests.some(({ about }) => about === text);
  const isRoutine =
    request?.committed &&
    isChore(request) &&
    (last?.isOutdated || (!last?.midWork && (last?.text.length ?? 0) < ROUTINE_REPLY));
  const earlier = reports.slice(0, -1).filter((it) => it !== main && !isQuoted(it.text));
  const lineOf = (sizes: Record<number, number>, lead: string, report?: AgentReport): Line[] => {
    const text =
      report &&
      (report === last && !handoff.isUnanswered ? report.text : withoutClosingQuestion(report.text));
    return text ? [growingLine(sizes, (size) => lead + quote(condenseReport(text, size)))] : [];
  };
  const mainLead = isRoutine ? "The agent reported: " : "The agent reported earlier: ";
  const when = handoff.movedTo
    ? " on this branch"
    : handoff.isUnanswered && request && !isFiller(request)
      ? ", before the last request"
      : "";
  const lastLead = `The agent's last ${last?.midWork ? "words, in mid-work" : "reply"}${when}: `;
  const lastSizes = isRoutine
    ? PRIORITY.routineReply
    : last === main
      ? PRIORITY.mainReport
      : PRIORITY.lastReply;
  return [
    {
      heading: "The agent's older reports:",
      noun: "report",
      lines: earlier.flatMap((it, index) => lineOf(PRIORITY.earlierReport(earlier.length - index), "", it)),
    },
    { lines: main === last ? [] : lineOf(PRIORITY.mainReport, mainLead, main) },
    { lines: last?.isOutdated ? [] : lineOf(lastSizes, lastLead, last) },
  ];
}

/** The last few commands that passed after the last edit. There are none while a check fails. */
export function passedAfterLastEdit({ passes, failures, files }: Handoff): string[] {
  const lastEdit = Math.max(0, ...files.map(({ at }) => at));
  const checks = passes
    .flatMap(({ at, checks }) => (at >= lastEdit ? checks : []))
    .filter(({ kind }) => kind !== "git");
  return failures.length > 0 ? [] : checks.slice(-4).map(({ words }) => words);
}

function describePassedChecks(handoff: Handoff): string | false {
  const commands = passedAfterLastEdit(handoff).map((words) => quoteCode(words, 100));
  return commands.length > 0 && `Passed after its last edit: ${commands.join(", ")}`;
}

function planLine(plan: string, isBegun = false): Line {
  const label = isBegun ? "Approved plan, with commits made since" : "Approved plan";
  const sizes = isBegun ? PRIORITY.begunPlan : PRIORITY.plan;
  return growingLine(
    sizes,
    (size) => `${label}: ${quotePlan(plan, size) ?? quote(condenseReport(plan, size))}`,
  );
}

/** Returns a hand-off as sections, which `fitSections` turns into text of a given length. */
export function handoffSections(handoff: Handoff, annotations: HandoffAnnotations = {}): Section[] {
  const { plan, unfinished, pullRequests, movedTo } = handoff;
  const move = movedTo && `The conversation then moved on to branch ${escapeForBrief(movedTo)}.`;
  const goal = goalOf(handoff);
  return [
    { lines: goal ? [goalLine(goal, handoff)] : [] },
    requestSection(handoff, goal),
    { lines: plan ? [planLine(plan, handoff.isPlanBegun)] : [] },
    failureSection(handoff, annotations),
    {
      heading: "Started, with no result recorded:",
      lines: unfinished.map((call) => line(PRIORITY.unfinishedCall, quoteCode(call))),
    },
    taskSection("Open tasks:", handoff, PRIORITY.openTask),
    fileSection(handoff, annotations),
    ownCommitSection(handoff, annotations),
    textSection(
      PRIORITY.editedFile(0),
      handoff.hasPatch && "It applied a patch file, whose files are not listed.",
    ),
    textSection(PRIORITY.pullRequest, ...pullRequests.map((url) => `Pull request opened: ${url}`)),
    textSection(PRIORITY.passedChecks, describePassedChecks(handoff)),
    textSection(PRIORITY.movedToBranch, move),
    ...reportSections(handoff),
  ];
}
