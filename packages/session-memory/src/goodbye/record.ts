// Writes a session record. It only adds: no session is ended, no claim released and no todo deleted.

import { type Context, type Project, redact } from "@lorepin/core-store";
import { clip, nameBranch, plural, quoteCode } from "@lorepin/core-store/internal";
import { type WorkingState, workingState } from "@lorepin/git-tracker";
import { countUnpushed, operationInProgress, saveBaseline } from "@lorepin/git-tracker/internal";
import { TodoList } from "@lorepin/project-state";
import { branchKey } from "@lorepin/project-state/internal";
import { standingFailures } from "../brief/failing.ts";
import { MAX_SUGGESTION, suggestionText } from "../capture/suggestion-causes.ts";
import { goalAndReport } from "../handoff/condense.ts";
import { type CheckFailure, projectFiles } from "../handoff/handoff.ts";
import { NO_NARRATION } from "../sessions/narratives.ts";
import {
  QUOTED_CHARACTERS,
  type RecordedActivity,
  RecordStore,
  type SessionRecord,
  stillOpenLabel,
} from "../sessions/records.ts";
import { commentChanges } from "./comments.ts";
import {
  addSuggestions,
  closeResolvedComments,
  distinct,
  fromComments,
  fromFailures,
  type TodoSuggestion,
} from "./suggest.ts";
import { currentWorkPeriod, type WorkPeriod } from "./work-period.ts";

function gatherActivity(
  { store, events }: Project,
  { branch, from, handoffs, commits, files, elsewhere }: WorkPeriod,
): RecordedActivity {
  // The project's todos belong to no branch, and count for the first goodbye after them.
  const reported = new RecordStore(store)
    .list({ limit: 20 })
    .flatMap(({ at, happened }) => (Date.parse(at) > from ? happened.finishedTodos : []));
  const finished = new TodoList(store)
    .list({ status: "done", branch, finishedAfter: from, limit: 50 })
    .filter(({ id }) => !reported.some((it) => it.id === id));
  return {
    conversations: handoffs.map((it) => ({
      sessionId: it.sessionId,
      client: it.client,
      ...goalAndReport(it, QUOTED_CHARACTERS),
    })),
    commits: commits.map(({ sha, subject }) => ({ sha, subject })),
    files,
    otherBranches: elsewhere.map((it) => ({
      branch: it.branch,
      commits: it.commits.map(({ subject }) => subject),
      files: projectFiles(it).map(({ path }) => path),
    })),
    finishedTodos: finished.map(({ id, text }) => ({ id, text })).reverse(),
    logged: events
      .list({ branch, source: "log", since: from, limit: 10 })
      .map(({ type, message }) => ({ type, message: clip(message, 300) }))
      .reverse(),
  };
}

/** The last conversation that kept a task list decides which tasks are open. */
const openTasks = ({ recent }: WorkPeriod): string[] =>
  recent.findLast(({ hasTaskList }) => hasTaskList)?.openTasks.map(({ text }) => text) ?? [];

function listUnfinished(
  project: Project,
  period: WorkPeriod,
  failures: CheckFailure[],
  { changes, unpushed }: WorkingState & { unpushed: number },
): string[] {
  const { branch } = period;
  const stopped = operationInProgress(project.location);
  const claimed = new TodoList(project.store).list({ status: "in_progress", branch, limit: 10 });
  const paths = changes.slice(0, 8).map(({ path }) => path);
  return [
    stopped && `A git ${stopped} is in progress.`,
    ...failures.map(({ command }) => `Failing when last run: ${quoteCode(command)}`),
    ...period.elsewhere.flatMap(({ branch, failures }) =>
      failures.map(({ command }) => `Failing on ${nameBranch(branch)} when last run: ${quoteCode(command)}`),
    ),
    ...period.others.map((it) => `${stillOpenLabel(it.client)}, “${goalAndReport(it, 100).goal ?? ""}”`),
    ...openTasks(period).map((task) => `Open task: ${task}`),
    // A suggestion must stay whole: exclusions know a source comment by the path at its end.
    ...claimed.map(({ id, text }) => `In progress: ${id} ${clip(text, MAX_SUGGESTION)}`),
    changes.length > 0 &&
      `${plural(changes.length, "uncommitted change")}: ${redact(paths.join(", "))}${changes.length > 8 ? ", …" : ""}`,
    unpushed > 0 && `${plural(unpushed, "commit")} not pushed`,
  ].filter((line) => typeof line === "string");
}

export async function writeRecord(
  context: Context,
  project: Project,
  said: { message?: string; next: string[] },
): Promise<SessionRecord> {
  const { store, events, location } = project;
  const period = await currentWorkPeriod(project);
  const { branch } = period;
  const state = await workingState(project.git);
  const tree = { ...state, unpushed: await countUnpushed(project, state.head) };
  const { now: comments, baseline, ...sourceTodos } = await commentChanges(context, project, period, tree);
  const failures = await standingFailures(project, { owners: period.recent, branch });
  const message = said.message === undefined ? null : redact(said.message);
  const suggestions: TodoSuggestion[] = [
    ...said.next.map((text) => ({ text: redact(text), seenAt: period.from })),
    ...fromFailures(failures),
    ...openTasks(period).map((text) => ({ text })),
    ...fromComments(sourceTodos.added, period.from),
  ];
  return store.transaction(() => {
    const todos = new TodoList(store);
    closeResolvedComments(store, branch, comments);
    const waiting = todos.list({ status: "todo", source: "manual", branch, limit: 2 });
    saveBaseline(store, branchKey(project, branch), baseline);
    const record = new RecordStore(store).add({
      from: new Date(period.from).toISOString(),
      at: new Date().toISOString(),
      branch,
      worktree: location.worktree,
      head: tree.head,
      message,
      session: period.session,
      happened: gatherActivity(project, period),
      unfinished: listUnfinished(project, period, failures, tree),
      nextSteps: distinct([...suggestions, ...waiting].map(({ text }) => text)).slice(0, 32),
      sourceTodos,
      suggestedTodos: addSuggestions(todos, suggestions, branch).map(({ id, text }) => ({ id, text })),
      ...NO_NARRATION,
    });
    // These were said on purpose, so a shared hand-off has them, unlike the suggestions that were only inferred.
    const stated = said.next.map((text) => suggestionText(redact(text)));
    const next = record.suggestedTodos.flatMap(({ id, text }) => (stated.includes(text) ? id : []));
    events.append({
      type: "goodbye",
      message: message || "Goodbye",
      branch,
      source: "lorepin",
      data: { record: record.id, ...(next.length > 0 && { next: next.join(" ") }) },
    });
    return record;
  });
}
