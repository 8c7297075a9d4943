import type { Answers } from "@lorepin/workflows/answers";
import type { JSX } from "preact";
import { useAnswer } from "../data/live.ts";
import type { Route } from "../data/route.ts";
import { Empty, Heading, Loaded } from "../parts/parts.tsx";
import { Split } from "../parts/split.tsx";
import { TaskDetail, TaskMarks } from "./dispatch.tsx";

const entry = (task: Answers["dispatch list"][number]): JSX.Element => (
  <>
    <p class="clamp">{task.title}</p>
    <TaskMarks task={task} />
  </>
);

export const Dispatches = ({ route }: { route: Route }): JSX.Element => (
  <>
    <Heading title="Dispatches" about="Tasks for sandboxed agents: running, queued, then finished." />
    <Loaded asked={useAnswer("dispatch list")}>
      {(tasks) =>
        tasks.length === 0 ? (
          <Empty
            title="No tasks"
            hint='Queue one with `lorepin dispatch create "Add tests for the cart"`, and start it with `lorepin dispatch run`. Its transcript and its diff appear here.'
          />
        ) : (
          <Split
            items={tasks}
            route={route}
            noun="tasks"
            entry={entry}
            detail={(id) => <TaskDetail id={id} />}
          />
        )
      }
    </Loaded>
  </>
);
