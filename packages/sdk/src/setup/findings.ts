// What `init` ends with: the open work and rules that it has found, and commands to try on this project.
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { shortSessionId } from "@lorepin/clients/internal";
import type { Context, Project, Style } from "@lorepin/core-store";
import { clip, isSecretFile, oneLine, realPath, runInContext } from "@lorepin/core-store/internal";
import { notes } from "@lorepin/notes";
import { ruleOrigin } from "@lorepin/notes/internal";
import { HandoffStore } from "@lorepin/session-memory";
import {
  describeOpenParts,
  listConversations,
  listOpenWork,
  projectFiles,
} from "@lorepin/session-memory/internal";
import { roleOf } from "@lorepin/summarizer/internal";

const SHOWN = 3;
const MAX_FILE_BYTES = 200_000;

interface Found {
  /** The first few. */
  items: { id: string; text: string; detail: string }[];
  total: number;
}

/** What `init` has found that is worth telling. */
export interface Findings {
  openWork: Found;
  rules: Found;
  suggestions: { command: string; purpose: string }[];
}

/** The longest words of a recent request, which `recall` is then sure to find. */
function wordsToRecall({ store }: Project): string | undefined {
  const queries = listConversations(store, { limit: 5, skip: 0 }).map(({ title, startedAt }) => {
    const words = [...new Set(title.toLowerCase().match(/(?<!\S)\p{L}{5,20}(?=[.,:;?!]?(?:\s|$))/gu) ?? [])];
    const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 2);
    return startedAt ? words.filter((word) => longest.includes(word)).join(" ") : "";
  });
  return queries.find(Boolean);
}

/** A source file that a recent commit changed, and if possible one that an agent edited, so `why` has most to tell. */
async function fileToExplain(
  { git, store, location, exclusions }: Project,
  cwd: string,
): Promise<string | undefined> {
  const log = ["log", "-20", "--format=", "--name-only", "--no-renames", "--diff-filter=M", "-z"];
  // Git exits with 128 before the first commit.
  const changed = (await git(log, { accept: [128] })).split("\0");
  const edited = new HandoffStore(store)
    .list({ isWork: true, limit: 5 })
    .flatMap(({ handoff }) => projectFiles(handoff).map(({ path }) => path));
  const isFit = (path: string): boolean => {
    // The name must need no quotes in any shell.
    if (!/^\w[\w./-]*$/.test(path) || roleOf(path) !== "source" || isSecretFile(path) || exclusions?.(path))
      return false;
    const size = statSync(join(location.root, path), { throwIfNoEntry: false })?.size ?? 0;
    return size > 0 && size < MAX_FILE_BYTES;
  };
  const path = [...changed.filter((it) => edited.includes(it)), ...changed].find(isFit);
  return path && relative(realPath(cwd), join(location.root, path)).replaceAll("\\", "/");
}

export async function gatherFindings(context: Context): Promise<Findings> {
  const project = context.project();
  // `init` has just read the conversations.
  const listRules = { ...(await notes.operations["rules list"]()), catchUp: undefined };
  const [{ work, total }, file, { data: rules }] = await Promise.all([
    listOpenWork(project, { limit: SHOWN }),
    fileToExplain(project, context.cwd),
    runInContext(listRules, {}, context),
  ]);
  const words = wordsToRecall(project);
  const suggestions = [
    ["brief", "What your agent is told when a conversation starts"],
    words && [`recall ${words}`, "Search your past conversations"],
    file && [`why ${file}`, "Why this code is as it is"],
  ].flatMap((it) => (it ? { command: `lorepin ${it[0]}`, purpose: it[1] as string } : []));
  return {
    openWork: {
      items: work.map((it) => ({
        id: shortSessionId(it.id),
        text: it.goal ?? "(no request)",
        detail: describeOpenParts(it, 100),
      })),
      total,
    },
    rules: {
      items: rules.slice(0, SHOWN).map((it) => ({ id: it.id, text: it.text, detail: ruleOrigin(it) })),
      total: rules.length,
    },
    suggestions,
  };
}

export function renderFindings(
  { openWork, rules, suggestions }: Findings,
  { paint, columns }: Style,
): string {
  const section = (title: string, command: string, { items, total }: Found): string[] => {
    if (total === 0) return [];
    const lines = items.flatMap(({ id, text, detail }) => [
      `  ${id}  ${clip(oneLine(text), Math.max(20, columns - id.length - 4))}`,
      paint("dim", `  ${" ".repeat(id.length)}  ${oneLine(detail)}`),
    ]);
    const more = total > items.length ? [`  \`lorepin ${command}\` lists all ${total}.`] : [];
    return [[paint("bold", title), ...lines, ...more].join("\n")];
  };
  const tries = suggestions.flatMap(({ command, purpose }) => [
    `  ${command}`,
    paint("dim", `    ${purpose}`),
  ]);
  return [
    ...section("Work that is still open:", "open-work", openWork),
    ...section("Rules that agents will be told (`lorepin rules drop <id>` ends one):", "rules", rules),
    [paint("bold", "Try:"), ...tries].join("\n"),
  ].join("\n\n");
}
