import { nameBranch } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { Panel } from "../ui/common.tsx";
import { Dialog } from "../ui/dialog.tsx";

type BranchFocus = Pick<ApiOutputs["focus"], "text" | "branch">;

/** The focus is saved for the branch that the form was opened on, even if the checkout has switched since. */
function FocusForm(props: { opened: BranchFocus; branchNow: string | null; onClose(): void }): JSX.Element {
  const { opened, branchNow, onClose } = props;
  const [branch, name] = [opened.branch ?? ".", nameBranch(opened.branch)];
  const now = useQuery("focus", { branch }).data ?? opened;
  const inputOf = ({ text = "" }: Record<string, string>): object | undefined => {
    if (text === (opened.text ?? "")) return undefined;
    if (opened.branch === null && branchNow !== null)
      throw new Error("HEAD is no longer detached. Open this form again.");
    return { text: text.trim() || undefined, clear: !text.trim(), branch };
  };
  return (
    <Dialog<BranchFocus>
      title={`The focus of ${name}`}
      action="Save"
      operation="focus"
      inputOf={inputOf}
      current={{ text: now.text }}
      done={({ text }) =>
        text ? `The focus of ${name} is now ${quoted(text)}.` : `Cleared the focus of ${name}.`
      }
      onClose={onClose}
    >
      <label>
        <span>Focus</span>
        <textarea name="text" defaultValue={opened.text ?? ""} rows={2} />
      </label>
    </Dialog>
  );
}

export function Focus({ status: { focus, branch } }: { status: ApiOutputs["status"] }): JSX.Element {
  const [opened, setOpened] = useState<BranchFocus>();
  const button = (
    <button
      type="button"
      class="quiet"
      aria-label="Change the focus"
      onClick={() => setOpened({ text: focus?.text ?? null, branch })}
    >
      Change
    </button>
  );
  return (
    <Panel title="Focus" aside={button}>
      {focus ? (
        <p class="text">{focus.text}</p>
      ) : (
        <p class="dim">None. Say what this branch is for, and every brief will.</p>
      )}
      {opened && <FocusForm opened={opened} branchNow={branch} onClose={() => setOpened(undefined)} />}
    </Panel>
  );
}
