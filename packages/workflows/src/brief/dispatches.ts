import { ago, clip, DAY_MS, line, type Project, plural, type Section } from "@lorepin/core-store";
import { describeEarlierRuns, describeEnding, queueNews } from "@lorepin/dispatch-engine/news";
import { growing, inert, quote } from "@lorepin/session-memory";
import { trustNotice } from "../dispatch/trust-notice.ts";

const NEWS_FOR_MS = 3 * DAY_MS;

interface Scope {
  isFull: boolean;
  /** Only what a conversation that was resumed cannot know yet. */
  changedAfter?: number;
  /** When the last conversation here ended. What has finished since is news, however long ago that was. */
  workedAt?: number;
}

/** Ranks are on the hand-off's scale: the latest results come before the todos. */
export async function dispatchSections(
  project: Project,
  { isFull, changedAfter, workedAt = 0 }: Scope,
): Promise<Section[]> {
  const since = changedAfter ?? Math.min(workedAt, Date.now() - NEWS_FOR_MS);
  const isStart = changedAfter === undefined;
  const news = queueNews(project.store, { since, withUnreviewed: isStart, limit: isFull ? 30 : 5 });
  const lines = news.finished.map((task, index) => {
    const { id, title, status, run } = task;
    const lead = `${id} ${quote(clip(title, 100))}: ${[`${status} ${ago(run.endedAt ?? run.startedAt)}`, ...describeEnding(run), ...describeEarlierRuns(task)].join(", ")}`;
    const said = (status === "failed" && run.reason) || run.answer;
    const isNews = Date.parse(run.endedAt ?? "") > workedAt && index < 3;
    return growing({ [(isNews ? 16 : 33) + index]: 160, 48: 400, 85: isFull ? 2000 : 400 }, (size) =>
      said ? `${lead}. ${quote(clip(said, size))}` : lead,
    );
  });
  const waiting = [
    news.pending > 0 && `${plural(news.pending, "task")} queued`,
    news.running > 0 && `${news.running} running`,
    news.toReview > 1 && `${news.toReview} with changes to review`,
  ];
  const notice = await trustNotice(project);
  return [
    {
      heading: "Dispatched tasks that ended (`lorepin dispatch show <id>`):",
      noun: "dispatched task",
      lines,
      omitted: news.finishedCount - lines.length,
    },
    {
      lines: [
        ...(isStart && waiting.some(Boolean)
          ? [line(34, `For dispatch: ${waiting.filter(Boolean).join(", ")}.`)]
          : []),
        ...(notice ? [line(15, `For the user to decide: ${clip(inert(notice), 400)}`)] : []),
      ],
    },
  ];
}
