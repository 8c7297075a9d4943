// Cancels a task or queues it again. What cannot be undone asks first.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted, useAction } from "../data/actions.ts";
import { Dialog } from "../ui/dialog.tsx";

type Task = ApiOutputs["dispatch list"][number];

export function TaskButtons({ task: { id, title, status, machine, run } }: { task: Task }): JSX.Element {
  const act = useAction();
  const [asking, setAsking] = useState<"cancel" | "move">();
  const onClose = (): void => setAsking(undefined);
  const cancelled = `Cancelled ${quoted(title)}.`;
  const cancel = (): unknown =>
    status === "running" || machine !== null
      ? setAsking("cancel")
      : // If a run has begun meanwhile, queueing the task again would not bring that run back.
        act("dispatch cancel", { id }, cancelled, (after: Task) =>
          after.run?.id === run?.id ? ["dispatch retry", { id, was: { status: "cancelled" } }] : undefined,
        );
  const retry = (): unknown =>
    machine === null
      ? act("dispatch retry", { id }, `Queued ${quoted(title)} again.`, [
          "dispatch cancel",
          { id, was: { status: "pending" } },
        ])
      : setAsking("move");
  const isElsewhere = status === "pending" && machine !== null;
  return (
    <div class="row">
      {(status === "failed" || status === "cancelled" || isElsewhere) && (
        <button type="button" onClick={retry}>
          {isElsewhere ? "Move it here" : "Queue again"}
        </button>
      )}
      {(status === "pending" || status === "running") && (
        <button type="button" onClick={cancel}>
          Cancel the task
        </button>
      )}
      {asking === "cancel" && (
        <Dialog
          title={`Stop ${quoted(title)}?`}
          action="Stop the task"
          isDangerous
          operation="dispatch cancel"
          inputOf={() => ({ id })}
          done={cancelled}
          onClose={onClose}
        >
          <p>
            {machine === null
              ? "Its run ends for good. If you queue it again, it starts afresh."
              : `It belongs to another clone, on ${machine}, which learns of this at its next sync.`}
          </p>
        </Dialog>
      )}
      {asking === "move" && (
        <Dialog
          title={`Move ${quoted(title)} to this clone?`}
          action="Move and queue"
          isDangerous
          operation="dispatch retry"
          inputOf={() => ({ id, move: true })}
          done={`Moved ${quoted(title)} to this clone, and queued it.`}
          onClose={onClose}
        >
          <p>It belongs to another clone, on {machine}, which may run it too until both have synced.</p>
        </Dialog>
      )}
    </div>
  );
}
