// Writing a session record. It only adds: no session is ended, no claim released and no todo deleted.
import { clientName } from "@lorepin/clients/internal";
import { type Context, type Project, redact } from "@lorepin/core-store";
import { clip, nameBranch, plural, quoteCode } from "@lorepin/core-store/internal";
import { type WorkingState, workingState } from "@lorepin/git-tracker";
import { countUnpushed, operationInProgress, saveBaseline } from "@lorepin/git-tracker/internal";
import { TodoList } from "@lorepin/project-state";
import { branchKey } from "@lorepin/project-state/internal";
import { standingChecks } from "../brief/thread.ts";
import { gistOf } from "../handoff/gist.ts";
import { type CheckFailure, projectFiles } from "../handoff/handoff.ts";
import { UNNARRATED } from "../sessions/narratives.ts";
import { RecordStore, type SessionRecord } from "../sessions/records.ts";
import { commentChanges } from "./comments.ts";
import { currentStretch, type Stretch } from "./stretch.ts";
import {
  addSuggestions,
  closeResolvedComments,
  distinct,
  fromComments,
  fromFailures,
  MAX_SUGGESTION,
  type Suggestion,
} from "./suggest.ts";

function happened(
  { store, events }: Project,
  { branch, from, handoffs, commits, files, elsewhere }: Stretch,
): SessionRecord["happened"] {
  // The project's todos belong to no branch, and count for the first goodbye after them.
  const told = new RecordStore(store)
    .list({ limit: 20 })
    .flatMap(({ at, happened }) => (Date.parse(at) > from ? happened.finishedTodos : []));
  const finished = new TodoList(store)
    .list({ status: "done", branch, finishedAfter: from, limit: 50 })
    .filter(({ id }) => !told.some((it) => it.id === id));
  return {
    conversations: handoffs.map((it) => ({
      sessionId: it.sessionId,
      client: it.client,
      ...gistOf(it, 500),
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

/** The last conversation that kept a task list has the last word on what is open. */
const openTasks = ({ recent }: Stretch): string[] =>
  recent.findLast(({ hasTaskList }) => hasTaskList)?.openTasks.map(({ text }) => text) ?? [];

function unfinished(
  project: Project,
  stretch: Stretch,
  failures: CheckFailure[],
  { changes, unpushed }: WorkingState & { unpushed: number },
): string[] {
  const stopped = operationInProgress(project.location);
  const taken = new TodoList(project.store).list({
    status: "in_progress",
    branch: stretch.branch,
    limit: 10,
  });
  const paths = redact(
    changes
      .slice(0, 8)
      .map(({ path }) => path)
      .join(", "),
  );
  return [
    stopped && `A git ${stopped} is in progress.`,
    ...failures.map(({ command }) => `Failing when last run: ${quoteCode(command)}`),
    ...stretch.elsewhere.flatMap(({ branch, failures }) =>
      failures.map(({ command }) => `Failing on ${nameBranch(branch)} when last run: ${quoteCode(command)}`),
    ),
    ...stretch.others.map(
      (it) => `Still open, and not in this record: ${clientName(it.client)}, “${gistOf(it, 100).goal ?? ""}”`,
    ),
    ...openTasks(stretch).map((task) => `Open task: ${task}`),
    // A suggestion must stay whole: exclusions know a source comment by the path at its end.
    ...taken.map(({ id, text }) => `In progress: ${id} ${clip(text, MAX_SUGGESTION)}`),
    changes.length > 0 &&
      `${plural(changes.length, "uncommitted change")}: ${paths}${changes.length > 8 ? ", …" : ""}`,
    unpushed > 0 && `${plural(unpushed, "commit")} not pushed`,
  ].filter((line) => typeof line === "string");
}

export async function writeRecord(
  context: Context,
  project: Project,
  said: { message?: string; next: string[] },
): Promise<SessionRecord> {
  const { store, events, location } = project;
  const stretch = await currentStretch(project);
  const { branch } = stretch;
  const tree = { ...(await workingState(project.git)), unpushed: await countUnpushed(project) };
  const { now: comments, baseline, ...sourceTodos } = await commentChanges(context, project, stretch);
  const failures = standingChecks(project, stretch.recent, branch);
  const message = said.message === undefined ? null : redact(said.message);
  const suggestions: Suggestion[] = [
    ...said.next.map((text) => ({ text: redact(text), seenAt: stretch.from })),
    ...fromFailures(failures),
    ...openTasks(stretch).map((text) => ({ text })),
    ...fromComments(sourceTodos.added, stretch.from),
  ];
  return store.transaction(() => {
    const todos = new TodoList(store);
    closeResolvedComments(store, branch, comments);
    const waiting = todos.list({ status: "todo", source: "manual", branch, limit: 2 });
    saveBaseline(store, branchKey(project, branch), baseline);
    const record = new RecordStore(store).add({
      from: new Date(stretch.from).toISOString(),
      at: new Date().toISOString(),
      branch,
      worktree: location.worktree,
      head: tree.head,
      message,
      session: stretch.session,
      happened: happened(project, stretch),
      unfinished: unfinished(project, stretch, failures, tree),
      nextSteps: distinct([...suggestions, ...waiting].map(({ text }) => text)).slice(0, 32),
      sourceTodos,
      suggestedTodos: addSuggestions(todos, suggestions, branch).map(({ id, text }) => ({ id, text })),
      ...UNNARRATED,
    });
    events.append({
      type: "goodbye",
      message: message || "Goodbye",
      branch,
      source: "lorepin",
      data: { record: record.id },
    });
    return record;
  });
}
