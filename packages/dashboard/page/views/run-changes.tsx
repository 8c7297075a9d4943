// The diff of one run, with the buttons that end its review.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted } from "../data/actions.ts";
import { ONCE, useQuery } from "../data/live.ts";
import { Loaded, Notice, Panel } from "../ui/common.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";

type Task = ApiOutputs["dispatch show"];

const keptNote = ({ keptBranches }: { keptBranches: string[] }): string =>
  keptBranches.map((it) => ` Branch ${it} stays, since it has been changed or is checked out.`).join("");

export function RunChanges({ task, run }: { task: Task; run: NonNullable<Task["run"]> }): JSX.Element {
  const [{ id, title, status, runs, otherBranch }, { attempt, outcome, leftOut }] = [task, run];
  const [asking, setAsking] = useState<"apply" | "discard">();
  const diff = useQuery("dispatch diff", { id, attempt }, ONCE);
  const force = outcome !== "done" || leftOut.length > 0;
  const onClose = (): void => setAsking(undefined);
  const changes = `the changes of ${runs.length > 1 ? `run ${attempt} of ` : ""}${quoted(title)}`;
  const landed = `Your branch or files have ${changes} already, so they count as applied.`;
  const isDiscarded = ({ closed }: ApiOutputs["dispatch discard"]): boolean =>
    closed.every(({ review }) => review === "discarded");
  const buttons = (
    <div class="row">
      <button type="button" onClick={() => setAsking("discard")}>
        Discard
      </button>
      {status !== "running" && diff.error?.status !== 404 && (
        <button type="button" class="primary" onClick={() => setAsking("apply")}>
          Apply
        </button>
      )}
    </div>
  );
  return (
    <Panel title={runs.length > 1 ? `Changes of run ${attempt}` : "Changes"} aside={buttons}>
      {status === "running" && <p class="dim">They can be applied when the task's current run has ended.</p>}
      <Loaded query={diff}>{(data) => <Diff text={data.diff} />}</Loaded>
      {asking === "apply" && (
        <Dialog
          title={`Apply ${changes}?`}
          action="Apply"
          isDangerous={force || otherBranch !== null}
          operation="dispatch apply"
          inputOf={() => ({ id, attempt, force, onto: otherBranch?.onto })}
          done={(it: ApiOutputs["dispatch apply"]) =>
            (it.written.length > 0 ? `Applied ${changes}.` : landed) + keptNote(it)
          }
          onClose={onClose}
        >
          <p>They are merged into your working tree. Nothing is staged or committed.</p>
          {otherBranch && <Notice text={otherBranch.question} />}
          {outcome !== "done" && <Notice text="This run did not succeed." />}
          {leftOut.length > 0 && <Notice text="The diff lacks some of the agent's work." />}
        </Dialog>
      )}
      {asking === "discard" && (
        <Dialog<ApiOutputs["dispatch discard"]>
          title={`Discard ${changes}?`}
          action="Discard"
          isDangerous
          operation="dispatch discard"
          inputOf={() => ({ id, attempt })}
          done={(it) => (isDiscarded(it) ? `Discarded ${changes}.` : landed) + keptNote(it)}
          undo={(it) => (isDiscarded(it) ? ["dispatch restore", { id, attempt }] : undefined)}
          onClose={onClose}
        >
          <p>They are thrown away, with their branch.</p>
        </Dialog>
      )}
    </Panel>
  );
}
