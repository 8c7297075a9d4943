// Joins the sharer's own parts of a hand-off with those of the file that it replaces.
import { localTime } from "@lorepin/core-store/internal";
import { commandOf } from "../brief/failing.ts";
import { blocksUnder, HEADINGS, knownHeading } from "../shared/parse.ts";
import type { BranchFacts } from "./gather.ts";
import { blockText, inlineText } from "./markdown.ts";
import type { PreviousFile } from "./previous.ts";

const STATE_NOTE = /^As .* shared it on .*:$/;
export const NOT_RUN = "not run again after later edits";

/** Takes out of a recorded text what must not be shared. */
export type Clean = (text: string) => string;
/** The Markdown under each heading. */
export type Parts = Record<string, string | undefined>;

const isItem = (block = ""): boolean => /^(?:-|\d+[.)]) /.test(block);
/** A todo is the same whatever its box, its status and its Markdown. */
const todoWords = (item: string): string =>
  item.toLowerCase().replace(/^- (?:\[.\] )?| \((?:in progress|blocked)\)$|[^\p{L}\p{N}]/gu, "");
const union = (...lists: (string | undefined)[]): string =>
  [...new Set(lists.flatMap((it) => (it ? it.split("\n") : [])))].join("\n");
const paragraphs = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

/** The file's failures, without those of commands that have been run here since. Code belongs to the item before it. */
function failuresLeft(previous: PreviousFile, { works }: BranchFacts, hasNewerWork: boolean): string[] {
  const runs = works.flatMap(({ passes, failures }) => [...passes, ...failures]);
  const commands = runs
    .filter(({ at }) => at > previous.at)
    .flatMap((run) => [commandOf({ ...run, excerpt: "" }), ...run.checks.map(({ words }) => words)]);
  let isRun = false;
  return blocksUnder(previous, HEADINGS.failing).flatMap((block) => {
    if (block.startsWith("```")) return isRun ? [] : block;
    isRun = commands.some((it) => block.startsWith(`\`${it}\``));
    return isRun
      ? []
      : hasNewerWork && !block.includes(NOT_RUN)
        ? `${block} (${NOT_RUN})`.replace(") (not", "; not")
        : block;
  });
}

export function withCarried(own: Parts, previous: PreviousFile, facts: BranchFacts, clean: Clean): Parts {
  const render = (blocks: string[]): string => {
    const lines = blocks.map((it, index) => (isItem(it) && isItem(blocks[index - 1]) ? it : `\n${it}`));
    return blockText(clean(lines.join("\n")), Number.POSITIVE_INFINITY);
  };
  const old = (heading: string): string => render(blocksUnder(previous, heading));
  const { goodbye, focus, goal, requests, plan, state, todos, failing, passed, commits, files } = HEADINGS;
  const { hasNewerWork, keepsGoal, doneTodos } = facts;

  const items = blocksUnder(previous, todos);
  const done = [...doneTodos.map(clean), ...items.filter((it) => /^- \[x\]/i.test(it))].map(todoWords);
  const mine = own[todos]?.split("\n") ?? [];
  const isLeft = (item: string): boolean => !done.includes(todoWords(item));
  const isListed = (item: string): boolean => items.some((it) => todoWords(it) === todoWords(item));
  const openTodos = union(render(items.filter(isLeft)), ...mine.filter((it) => !isListed(it)));
  const always = { ...own, [focus]: own[focus] || old(focus), [todos]: openTodos };
  if (!keepsGoal) return always;

  const note = inlineText(`As ${clean(previous.author)} shared it on ${localTime(previous.at)}:`);
  const oldState =
    old(state) && paragraphs(STATE_NOTE.test(old(state).split("\n")[0] ?? "") ? "" : note, old(state));
  const byHand = previous.parts.filter(({ heading }) => !knownHeading(heading));
  return {
    ...always,
    [goodbye]: own[goodbye] || (hasNewerWork ? "" : old(goodbye)),
    [goal]: old(goal) || own[goal],
    [requests]: union(old(requests), own[requests]),
    [plan]: own[plan] || old(plan),
    [state]: hasNewerWork && own[state] ? own[state] : paragraphs(oldState, own[state]),
    [failing]: paragraphs(render(failuresLeft(previous, facts, hasNewerWork)), own[failing]),
    [passed]: hasNewerWork ? own[passed] : old(passed),
    [commits]: union(old(commits), own[commits]),
    [files]: union(old(files), own[files]),
    ...Object.fromEntries(byHand.map(({ heading }) => [inlineText(clean(heading)), old(heading)])),
  };
}
