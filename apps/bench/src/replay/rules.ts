// Replays real projects, and scores the rules in the brief that each conversation would have begun with. The truth is
// model-labelled, and holds no text of any conversation.

import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { report } from "../report.ts";
import { shareOf } from "./figures.ts";
import { ReplayedMachine } from "./machine.ts";
import { type Conversation, type Project, readProjects } from "./projects.ts";
import { InferredReflog } from "./reflog.ts";

const LABELS = "rule-labels.json";
const RULE_LINE = /^- “(.*)” \(rule \w+, /gm;

/** Something that the user asked for in three conversations or more. */
interface RepeatedRequest {
  /** A pattern for the word that a rule must have in order to carry it. */
  about: string;
  /** It could be done unasked in later work. A commit is not: the user asks for it in order to say when. */
  isStanding: boolean;
  /** The ends of the conversations' ids, with spaces between. */
  conversations: string;
}

interface ProjectLabels {
  /** Whether a rule is truly standing, by the digest of its text. */
  rules: Record<string, boolean>;
  requests: RepeatedRequest[];
}

interface ToldRules {
  conversation: Conversation;
  rules: string[];
}

const digestOf = (rule: string): string => hash("sha256", rule.toLowerCase()).slice(0, 12);

/** Labels for other projects can be put beside their data. */
const readLabels = (data: string): Record<string, ProjectLabels> =>
  Object.assign(
    {},
    ...[import.meta.dirname, data]
      .map((folder) => join(folder, LABELS))
      .filter(existsSync)
      .map((file) => JSON.parse(readFileSync(file, "utf8"))),
  );

/** Returns the rules in each start point's brief, and those that are left after the last conversation. */
function replayRules(project: Project): { starts: ToldRules[]; atEnd: string[] } {
  using box = new Sandbox();
  const reflog = new InferredReflog(project);
  using machine = new ReplayedMachine(box, project, reflog);
  let isInitialized = false;
  const rulesAt = (conversation: Conversation): string[] => {
    const repo = machine.moveTo(conversation);
    if (!isInitialized) repo.lorepin("init", "--yes", "--no-instructions", "--no-install");
    isInitialized = true;
    return Array.from(repo.lorepin("brief").matchAll(RULE_LINE), ([, text = ""]) => text);
  };
  const { conversations } = project;
  const starts = conversations
    .filter((it, k) => k > 0 && it.isStartPoint)
    .map((conversation) => ({ conversation, rules: rulesAt(conversation) }));
  const last = conversations.at(-1) as Conversation;
  const end = { ...last, start: Math.max(...conversations.map(({ facts }) => facts.end)) + 1 };
  reflog.commitAtStart.set(end, reflog.commitAtStart.get(last) as string);
  return { starts, atEnd: rulesAt(end) };
}

/** Whether every brief after the third conversation with a request has it, or `undefined` if no conversation came after. */
function isCarried(
  { about, conversations }: RepeatedRequest,
  project: Project,
  starts: ToldRules[],
): boolean | undefined {
  const ids = conversations.split(" ");
  const third = project.conversations.filter(({ id }) => ids.some((it) => id.endsWith(it)))[2];
  if (!third) throw new Error(`${project.name} does not have three of the conversations labelled ${about}.`);
  const later = starts.filter(
    ({ conversation }) => conversation.start > (third.facts.prompts.at(-1)?.at ?? third.start),
  );
  const isTold = ({ rules }: ToldRules): boolean => rules.some((rule) => new RegExp(about, "i").test(rule));
  return later.length > 0 ? later.every(isTold) : undefined;
}

function reportShare(name: string, results: boolean[], atLeast?: number): void {
  const detail = `${results.filter(Boolean).length} of ${results.length}`;
  if (results.length > 0) report({ name, value: shareOf(results, Boolean), atLeast, detail });
  else console.log(`${name}: there are none.`);
}

export function rules(data: string, { only }: { only?: string }): void {
  const labels = readLabels(data);
  const pickedUp: boolean[] = [];
  const requests: { isStanding: boolean; isCarried: boolean }[] = [];
  for (const project of readProjects(data, only)) {
    const own = labels[project.name] ?? { rules: {}, requests: [] };
    const { starts, atEnd } = replayRules(project);
    for (const rule of new Set([...starts.flatMap((it) => it.rules), ...atEnd])) {
      const label = own.rules[digestOf(rule)];
      // A rule counts as wrong until someone has labelled it.
      pickedUp.push(label === true);
      console.error(
        `${project.name}: ${digestOf(rule)} ${label === undefined ? "has no label" : label ? "stands" : "is wrong"}: ${rule}`,
      );
    }
    for (const request of own.requests) {
      const carried = isCarried(request, project, starts);
      if (carried !== undefined) requests.push({ isStanding: request.isStanding, isCarried: carried });
      if (request.isStanding && carried === false)
        console.error(`${project.name}: not carried: ${request.about}`);
    }
  }
  reportShare("Rules: picked up, and truly standing", pickedUp, 0.9);
  const standing = requests.filter((it) => it.isStanding);
  reportShare(
    "Rules: repeated requests carried",
    standing.map((it) => it.isCarried),
    0.8,
  );
  reportShare(
    "Rules: the same, with commits and the like",
    requests.map((it) => it.isCarried),
  );
}
