import type { BriefScope } from "@lorepin/core-store";
import { line, type Project, type Section } from "@lorepin/core-store";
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
import { queueNews } from "./queue/news.ts";

const NEWS_FOR_MS = 3 * DAY_MS;

/** Ranks are on the hand-off's scale: the latest results come before the todos. */
export async function briefSections(
  project: Project,
  { isFull, changedAfter, workedAt = 0, isForDispatch }: BriefScope,
): Promise<Section[]> {
  if (isForDispatch) return [];
  const since = changedAfter ?? Math.min(workedAt, Date.now() - NEWS_FOR_MS);
  const isStart = changedAfter === undefined;
  const news = queueNews(project.store, { since, withUnreviewed: isStart, limit: isFull ? 30 : 5 });
  const lines = news.finished.map((task, index) => {
    const { id, title, status, run } = task;
    const lead = `${id} ${quote(clip(title, 100))}: ${[`${status} ${ago(run.endedAt ?? run.startedAt)}`, ...describeEnding(run), ...describeEarlierRuns(task)].join(", ")}`;
    const said = (status === "failed" && run.reason) || run.answer;
    const isNews = Date.parse(run.endedAt ?? "") > workedAt && index < 3;
    return growingLine({ [(isNews ? 16 : 33) + index]: 160, 48: 400, 85: isFull ? 2000 : 400 }, (size) =>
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
        ...(notice ? [line(15, `For the user to decide: ${clip(escapeForBrief(notice), 400)}`)] : []),
      ],
    },
  ];
}
