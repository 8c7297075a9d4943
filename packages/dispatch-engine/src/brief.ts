import { type BriefScope, line, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import {
  ago,
  clip,
  DAY_MS,
  escapeForBrief,
  growingLine,
  plural,
  quote,
  trustNotice,
} from "@lorepin/core-store/internal";
import { describeEarlierRuns, describeEnding } from "./queue/ending.ts";
import { summarizeQueue } from "./queue/news.ts";

const NEWS_FOR_MS = 3 * DAY_MS;

/** Returns the tasks that have ended lately, what waits in the queue, and what the user has yet to trust. */
export async function briefSections(
  project: Project,
  { isFull, changedAfter, workedAt = 0, isForDispatch }: BriefScope,
): Promise<Section[]> {
  if (isForDispatch) return [];
  const since = changedAfter ?? Math.min(workedAt, Date.now() - NEWS_FOR_MS);
  const isStart = changedAfter === undefined;
  const news = summarizeQueue(project.store, { since, withUnreviewed: isStart, limit: isFull ? 30 : 5 });
  const lines = news.finished.map((task, index) => {
    const { id, title, status, run } = task;
    const facts = [
      `${status} ${ago(run.endedAt ?? run.startedAt)}`,
      ...describeEnding(run),
      ...describeEarlierRuns(task),
    ];
    const lead = `${id} ${quote(clip(title, 100))}: ${facts.join(", ")}`;
    const said = (status === "failed" && run.reason) || run.answer;
    const isNew = Date.parse(run.endedAt ?? "") > workedAt;
    return growingLine(PRIORITY.dispatchedTask(index, isNew, isFull), (size) =>
      said ? `${lead}. ${quote(clip(said, size))}` : lead,
    );
  });
  const waiting = [
    news.pending > 0 && `${plural(news.pending, "task")} queued`,
    news.running > 0 && `${news.running} running`,
    news.toReview > 1 && `${news.toReview} with changes to review`,
  ].filter(Boolean);
  const queue = isStart && waiting.length > 0 && `For dispatch: ${waiting.join(", ")}.`;
  const notice = await trustNotice(project);
  const decision = notice && `For the user to decide: ${clip(escapeForBrief(notice), 400)}`;
  return [
    {
      heading: "Dispatched tasks that ended (`lorepin dispatch show <id>`):",
      noun: "dispatched task",
      lines,
      omitted: news.finishedCount - lines.length,
    },
    { lines: queue ? [line(PRIORITY.dispatchQueue, queue)] : [] },
    { lines: decision ? [line(PRIORITY.trustNotice, decision)] : [] },
  ];
}
