// What the block says. It depends on nothing but its input, so the same state gives the same bytes.
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { Profile, Todo } from "@lorepin/project-state";
import { todoMarks } from "@lorepin/project-state/internal";

const MAX_ITEMS = 12;
const LABELS = { name: "Name", description: "About", stage: "Stage" };

export interface LiveState {
  branch: string | null;
  focus: string | null;
  /** The most urgent open todos. `todoCount` counts all of them. */
  todos: Todo[];
  todoCount: number;
}

export interface BlockFacts {
  profile: Profile;
  live?: LiveState;
  /** Asks the agent to open with a line on where the work stands. */
  greeting?: boolean;
}

/** Puts text on one line, and escapes comments, markers and any `@path` that Claude Code would import. */
const escapeText = (text: string): string => oneLine(text).replace(/[\\<@]/g, "\\$&");
const unescapeText = (text: string): string => text.replace(/\\([\\<@_*])/g, "$1");

const fact = (label: string, value: string | null | undefined): string[] =>
  value ? [`- ${label}: ${escapeText(value)}`] : [];
const list = (items: string[] = []): string => [...new Set(items)].slice(0, MAX_ITEMS).join(", ");

const USAGE = [
  "Lorepin is this project's memory. With no `<lorepin-brief>` in this conversation, call its `context` tool first.",
  "Find code with `search` and its uses with `refs`. `read` gives a large file's outline or a symbol's source.",
  "`recall` searches what was said and decided before; `remember` keeps a lasting decision or pitfall with its code.",
  "Keep tasks with `todo` (claim one before you start it) and the branch's aim with `focus`, `log` releases and",
  "milestones, and call `goodbye` when the user is done. Without these tools, use the `lorepin` command if there is one.",
];
const GREETING = "Open your first reply with one line that names the project, the branch and its focus.";

function liveLines({ branch, focus, todos, todoCount }: LiveState): string[] {
  const lines = todos.map((todo) => {
    const marks = todoMarks(todo).join(", ");
    return `- [ ] ${todo.id} ${escapeText(clip(todo.text, 200) + (marks && ` (${marks})`))}`;
  });
  const more = todoCount > todos.length ? [`- and ${todoCount - todos.length} more`] : [];
  const where = branch === null ? "a detached HEAD" : `branch ${escapeText(branch)}`;
  return [
    ...(focus ? ["", `Focus on ${where}: ${escapeText(focus)}`] : []),
    ...(lines.length > 0 ? ["", "Open todos:", "", ...lines, ...more] : []),
  ];
}

export function blockBody({ profile, live, greeting }: BlockFacts): string[] {
  const { name, description, stage, stack } = profile;
  const own = (["name", "description"] as const).filter(
    (field) => profile[field] !== (stack?.[field] ?? null),
  );
  const frameworks = stack?.frameworks.filter((it) => !stack.testFrameworks?.includes(it)) ?? [];
  const commands = list(stack?.commands.map((command) => `\`${command}\``));
  return [
    "## Project (kept by Lorepin; edits between its markers are overwritten)",
    "",
    ...fact(LABELS.name, name),
    ...fact(LABELS.description, description),
    ...fact(LABELS.stage, stage),
    ...fact("Stack", list([...(stack?.languages ?? []), ...frameworks])),
    ...fact("Built with", list(stack?.buildTools)),
    ...fact("Tested with", list(stack?.testFrameworks)),
    ...fact("CI and hosting", list([...(stack?.ci ?? []), ...(stack?.infrastructure ?? [])])),
    ...fact("Commands", commands),
    "",
    ...(own.length > 0 ? [`<!-- not from the scan: ${own.join(", ")} -->`, ""] : []),
    ...USAGE,
    ...(greeting ? ["", GREETING] : []),
    ...(live ? liveLines(live) : []),
  ];
}

export interface StatedFact {
  field: keyof typeof LABELS;
  value: string;
  /** The whole line, as it is in the block. */
  line: string;
}

/** Reads the values that a person set back from a block. Scanned values are left out, since they may be out of date. */
export function factsIn(block: string): StatedFact[] {
  const fields = [
    "stage",
    ...(block.match(/^<!-- not from the scan: ([a-z, ]+) -->/m)?.[1]?.split(", ") ?? []),
  ];
  return Object.entries(LABELS).flatMap(([field, label]) => {
    const [line, value] = block.match(new RegExp(`^[-*] ${label}: (.{1,2000})$`, "m")) ?? [];
    return line && value && fields.includes(field)
      ? [{ field: field as StatedFact["field"], value: unescapeText(value.trim()), line }]
      : [];
  });
}
