import { clientName, shortSessionId } from "@lorepin/clients/internal";
import type { Colour } from "@lorepin/core-store";
import {
  ago,
  describePause,
  fitWidth,
  type Layout,
  nameBranch,
  padToWidth,
  plural,
  shortSha,
  widthOf,
} from "@lorepin/core-store/internal";
import { describeEnding } from "@lorepin/dispatch-engine/internal";
import type { BranchState } from "@lorepin/git-tracker";
import { countChanges } from "@lorepin/git-tracker/internal";
import { describeLastSync } from "@lorepin/import-export/internal";
import type { Todo } from "@lorepin/project-state";
import { todoMarks } from "@lorepin/project-state/internal";
import { describeOpenParts } from "@lorepin/session-memory/internal";
import type { ProjectStatus } from "./gather.ts";
import { RUN_KINDS } from "./last-runs.ts";
import { sharedRows } from "./shared.ts";

const MAX_SESSIONS = 4;
const SIGNS: Record<Todo["status"], string> = {
  todo: "○",
  in_progress: "▸",
  blocked: "!",
  done: "✓",
  dismissed: "×",
};
const URGENCY: Record<Todo["priority"], Colour> = {
  critical: "red",
  high: "yellow",
  medium: "cyan",
  low: "dim",
};

function heading({ project, branch, workingTree }: ProjectStatus, { paint, columns }: Layout): string[] {
  const right = fitWidth(
    branch ?? `detached at ${shortSha(workingTree.head ?? "")}`,
    Math.floor(columns / 2),
  );
  const room = columns - widthOf(right) - 2;
  const name = fitWidth(project.name, room);
  const left = room - widthOf(name) - 3;
  const title =
    paint("bold", name) + (project.stage && left > 3 ? ` · ${fitWidth(project.stage, left)}` : "");
  return [padToWidth(title, room + 2) + paint("cyan", right), paint("dim", "─".repeat(columns))];
}

function focusRows(
  { pause, focus, goodbyes, project, branch, details }: ProjectStatus,
  layout: Layout,
): string[] {
  const lines = details ? undefined : 3;
  const messages = goodbyes.flatMap((it) =>
    layout.text(
      `“${fitWidth(it.message, (lines ?? 100) * (layout.width - 20))}” (${ago(it.at)}${it.branch === branch ? "" : `, on ${nameBranch(it.branch)}`})`,
    ),
  );
  return [
    ...layout.row(
      "Paused",
      pause
        ? layout.text(`Lorepin is ${describePause(pause)}; \`lorepin resume\` records again.`, 4, "yellow")
        : [],
      "yellow",
    ),
    ...layout.row(
      "Focus",
      focus
        ? layout.text(focus.text, lines)
        : layout.text("None yet; set one with `lorepin focus <text>`.", 2, "dim"),
    ),
    ...layout.row("Blocked", layout.bullets(project.blockers, lines), "red"),
    ...layout.row("Goodbye", messages),
  ];
}

function recapRows({ recap, branch }: ProjectStatus, layout: Layout): string[] {
  if (!recap)
    return layout.row("Recap", layout.text("No conversation is recorded on this branch yet.", 2, "dim"));
  const where = recap.branch === branch ? "" : `, on ${nameBranch(recap.branch)}`;
  return layout.row("Recap", [
    ...layout.text(`${clientName(recap.client)}, ${ago(recap.at)}${where}`, 1, "dim"),
    ...(recap.goal ? layout.hanging(layout.paint("dim", "Asked: "), recap.goal, 3) : []),
    ...(recap.report ? layout.hanging(layout.paint("dim", "Agent: "), recap.report, 3) : []),
    ...(recap.failing.length > 0 ? layout.text(`Left failing: ${recap.failing.join(", ")}`, 2, "red") : []),
  ]);
}

function openWorkRows({ openWork, openWorkCount, branch }: ProjectStatus, layout: Layout): string[] {
  const lines = openWork.flatMap((work) => {
    const where = work.branch === branch ? "" : `, on ${nameBranch(work.branch)}`;
    return [
      layout.line(`${layout.paint("dim", shortSessionId(work.id))}  `, work.goal ?? "", ago(work.at) + where),
      ...layout.text(describeOpenParts(work), 2, "yellow"),
    ];
  });
  const more = openWorkCount - openWork.length;
  return layout.row("Open work", [
    ...lines,
    ...(more > 0 ? layout.text(`${more} more; \`lorepin open-work\` lists all.`, 2, "dim") : []),
  ]);
}

function distance({ base, ahead, behind, upstream }: BranchState): string {
  const apart = [ahead > 0 && `${ahead} ahead`, behind > 0 && `${behind} behind`].filter(Boolean).join(", ");
  const compared = base && (apart ? `${apart}${behind > 0 ? "" : " of"} ${base}` : `even with ${base}`);
  return [upstream === "gone" && "upstream gone", compared].filter(Boolean).join("; ") || "no upstream";
}

function gitRows(status: ProjectStatus, layout: Layout): string[] {
  const { branches, branchCount, branch, workingTree, details } = status;
  const { paint } = layout;
  const column = Math.min(
    Math.floor(layout.width / 3),
    Math.max(0, ...branches.map(({ name }) => widthOf(name))),
  );
  const lines = branches.map((it) => {
    const name = padToWidth(fitWidth(it.name, column), column);
    return layout.line(
      it.name === branch ? paint("cyan", `* ${name}  `) : `  ${name}  `,
      distance(it),
      ago(it.at),
    );
  });
  const more =
    branchCount > branches.length ? [paint("dim", `  and ${branchCount - branches.length} more`)] : [];
  const { changes, inProgress } = workingTree;
  const hasConflict = changes.some(({ kind }) => kind === "conflicted");
  const paths = changes
    .slice(0, 200)
    .map(({ path }) => path)
    .join(", ");
  return [
    ...layout.row("Branches", lines.length > 0 ? [...lines, ...more] : [paint("dim", "No commit yet.")]),
    ...layout.row("Changes", [
      ...(inProgress ? layout.text(`A ${inProgress} is in progress.`, 1, "red") : []),
      ...(changes.length > 0
        ? [
            ...layout.text(countChanges(changes), 2, hasConflict ? "red" : "yellow"),
            ...layout.text(paths, details ? 40 : 2, "dim"),
          ]
        : layout.text("None; the working tree is clean.", 2, "green")),
    ]),
  ];
}

function todoLines(todo: Todo, layout: Layout, isWhole: boolean): string[] {
  const lead = `${layout.paint(URGENCY[todo.priority], SIGNS[todo.status])} ${layout.paint("dim", todo.id)}  `;
  const marks = todoMarks({ ...todo, branch: null, ...(!isWhole && { tags: [], claimedBy: null }) }).join(
    ", ",
  );
  if (!isWhole) return [layout.line(lead, todo.text, marks)];
  return layout.hanging(lead, todo.text + (marks && ` (${marks})`));
}

function todoRows({ todos, todoCounts, details }: ProjectStatus, layout: Layout): string[] {
  const { open, suggested, otherBranches } = todoCounts;
  const counts = [
    open === 0 && "None open; add one with `lorepin todo add <text>`",
    open > todos.length && `${open - todos.length} more`,
    suggested > 0 && `${suggested} suggested, to promote or dismiss`,
    otherBranches > 0 && `${otherBranches} on other branches`,
  ].filter(Boolean);
  return layout.row("Todos", [
    ...todos.flatMap((todo) => todoLines(todo, layout, details !== null)),
    ...(counts.length > 0 ? layout.text(`${counts.join("; ")}.`, 3, "dim") : []),
  ]);
}

function noteRows({ noteCounts: { total, checked, stale } }: ProjectStatus, layout: Layout): string[] {
  const rest = checked < total ? `, ${total - checked} not checked` : "";
  const text = stale > 0 ? `${stale} stale${rest}; see \`lorepin notes --state stale\`` : `none stale${rest}`;
  return layout.row(
    "Memory",
    total > 0 ? layout.text(`${plural(total, "note")}, ${text}.`, 2, stale > 0 ? "yellow" : "dim") : [],
  );
}

function dispatchRows({ dispatches, trustNotice }: ProjectStatus, layout: Layout): string[] {
  const { finished, finishedCount, toReview, running, pending } = dispatches;
  const counts = [
    finishedCount > finished.length && `${finishedCount - finished.length} more ended`,
    toReview > finished.filter(({ run }) => run.review === "open").length && `${toReview} to review in all`,
    running > 0 && `${running} running`,
    pending > 0 && `${pending} queued`,
  ].filter(Boolean);
  return layout.row("Dispatch", [
    ...finished.map(({ id, title, status, run }) => {
      const sign = status === "completed" ? layout.paint("green", "✓") : layout.paint("red", "✗");
      return layout.line(`${sign} ${layout.paint("dim", id)}  `, title, describeEnding(run).at(-1) ?? status);
    }),
    ...(counts.length > 0 ? layout.text(`${counts.join("; ")}.`, 3, "dim") : []),
    ...(trustNotice ? layout.text(trustNotice, 4, "yellow") : []),
  ]);
}

function lastRunRows({ last, branch }: ProjectStatus, layout: Layout): string[] {
  return RUN_KINDS.flatMap((kind) => {
    const [label, run] = [kind[0]?.toUpperCase() + kind.slice(1), last[kind]];
    if (!run) return layout.row(label, [layout.paint("dim", "None recorded.")]);
    const verdict = run.passed ? layout.paint("green", "passed ") : layout.paint("red", "failed ");
    const lead = run.passed === null ? "" : verdict;
    const where = run.branch === branch || kind === "push" ? "" : `, on ${run.branch ?? "no branch"}`;
    return layout.row(label, [layout.line(lead, run.text, ago(run.at) + where)]);
  });
}

const remoteRows = ({ remote }: ProjectStatus, layout: Layout): string[] =>
  layout.row(
    "Remote",
    remote ? layout.text(describeLastSync(remote), 5, remote.failure ? "yellow" : "dim") : [],
  );

function sessionRows({ otherSessions }: ProjectStatus, layout: Layout): string[] {
  const lines = otherSessions
    .slice(0, MAX_SESSIONS)
    .flatMap(({ client, root, branch, activeAt, goal }) => [
      layout.line(
        layout.paint("green", "● "),
        clientName(client) + (branch ? ` on ${branch}` : "") + (root ? ` in ${root}` : ""),
        `active ${ago(activeAt)}`,
      ),
      ...(goal ? [`  ${layout.paint("dim", fitWidth(goal, layout.width - 2))}`] : []),
    ]);
  const more = otherSessions.length - MAX_SESSIONS;
  return layout.row("Sessions", [
    ...lines,
    ...(more > 0 ? [layout.paint("dim", `and ${plural(more, "other")}`)] : []),
  ]);
}

/** Returns the status page as groups of rows. */
export function summarySections(status: ProjectStatus, layout: Layout): string[][] {
  return [
    [...heading(status, layout), ...focusRows(status, layout)],
    recapRows(status, layout),
    sharedRows(status.sharedHandoffs, layout),
    openWorkRows(status, layout),
    todoRows(status, layout),
    noteRows(status, layout),
    dispatchRows(status, layout),
    layout.row(
      "Automate",
      status.automationNotices.flatMap((it) => layout.text(it, 4, "yellow")),
    ),
    gitRows(status, layout),
    [...lastRunRows(status, layout), ...remoteRows(status, layout)],
    sessionRows(status, layout),
  ];
}
