import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import type { Route } from "../data/route.ts";
import { Empty, Heading, Loaded } from "../ui/common.tsx";
import { SplitView } from "../ui/split.tsx";
import { TaskBadges, TaskDetail } from "./dispatch.tsx";

const entry = (task: ApiOutputs["dispatch list"][number]): JSX.Element => (
  <>
    <p class="clamp">{task.title}</p>
    <TaskBadges task={task} />
  </>
);

export const DispatchesView = ({ route }: { route: Route }): JSX.Element => (
  <>
    <Heading title="Dispatches" about="Tasks for sandboxed agents: running, queued, then finished." />
    <Loaded query={useQuery("dispatch list")}>
      {(tasks) =>
        tasks.length === 0 ? (
          <Empty
            title="No tasks"
            hint='Queue one with `lorepin dispatch create "Add tests for the cart"`, and start it with `lorepin dispatch run`. Its transcript and its diff appear here.'
          />
        ) : (
          <SplitView
            items={tasks}
            route={route}
            noun="tasks"
            entry={entry}
            detail={(id) => (
              <TaskDetail id={id} toReview={tasks.find((it) => it.id === id)?.attemptsToReview.at(-1)} />
            )}
          />
        )
      }
    </Loaded>
  </>
);
