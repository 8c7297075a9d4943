import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted, useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { conversationHref } from "../data/route.ts";
import { Ago, Branch, Empty, Loaded } from "../ui/common.tsx";

type Work = ApiOutputs["open-work list"][number];

function WorkCard({ work }: { work: Work }): JSX.Element {
  const { id, conversations, at, branch, root, isDropped } = work;
  const [act, goal] = [useAction(), work.goal ?? "A conversation"];
  const [name, operation, inverse, done] = isDropped
    ? ["Restore", "open-work restore", "open-work drop", `Restored ${quoted(goal)}.`]
    : ["Drop", "open-work drop", "open-work restore", `Dropped ${quoted(goal)}. No file was changed.`];
  const parts: [string, string[]][] = [
    ["Uncommitted", work.uncommitted],
    ["Stashed", work.stashed],
    ["Failing", work.failing],
    ["Failed before", work.failedBefore.map(({ command }) => command)],
    ["Open tasks", work.tasks],
    ["Uncommitted on", work.machines],
  ];
  return (
    <li class="panel">
      <p class="strong">
        <a href={conversationHref(id)}>{goal}</a>
      </p>
      <dl class="open-parts">
        {parts
          .filter(([, items]) => items.length > 0)
          .map(([label, items]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd class="path text">{items.join("\n")}</dd>
            </div>
          ))}
      </dl>
      <div class="row">
        <p class="meta grows">
          <Branch name={branch} />
          {root && <span class="path">in {root}</span>}
          <Ago at={at} />
          <a href={conversationHref(conversations.at(-1) ?? id, { show: "end" })}>Where it stopped</a>
        </p>
        <button
          type="button"
          aria-label={`${name}: ${goal}`}
          onClick={() => act(operation, { id }, done, [inverse, { id }])}
        >
          {name}
        </button>
      </div>
    </li>
  );
}

const WorkList = ({ found }: { found: Work[] }): JSX.Element => (
  <ul class="stack">
    {found.map((work) => (
      <WorkCard key={`${work.id} ${work.branch}`} work={work} />
    ))}
  </ul>
);

export const OpenWork = (): JSX.Element => (
  <div class="reader stack">
    <Loaded query={useQuery("open-work list")}>
      {(found) =>
        found.length > 0 ? (
          <WorkList found={found} />
        ) : (
          <Empty
            title="No work is open"
            hint="What a conversation leaves unfinished appears here by itself."
          />
        )
      }
    </Loaded>
    <Loaded query={useQuery("open-work list", { dropped: true })} waiting="">
      {(found) =>
        found.length > 0 && (
          <details class="past">
            <summary>Dropped ({found.length})</summary>
            <WorkList found={found} />
          </details>
        )
      }
    </Loaded>
  </div>
);
