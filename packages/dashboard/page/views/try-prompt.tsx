import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ONCE, useQuery } from "../data/live.ts";
import { Loaded, Panel } from "../ui/common.tsx";
import { formFields } from "../ui/dialog.tsx";
import { ToldText } from "../ui/told-text.tsx";

const Answer = ({ prompt }: { prompt: string }): JSX.Element => (
  <Panel title="As the agent gets it">
    <Loaded query={useQuery("related", { prompt }, ONCE)}>
      {(related) =>
        related.text ? (
          <ToldText {...related} />
        ) : (
          <p class="dim">
            Nothing in this project's memory bears on that, so the agent is told nothing more.
          </p>
        )
      }
    </Loaded>
  </Panel>
);

export function TryPrompt(): JSX.Element {
  const [{ prompt, round }, setTried] = useState({ prompt: "", round: 0 });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    setTried({ prompt: formFields(event).prompt?.trim() ?? "", round: round + 1 });
  };
  return (
    <div class="reader stack">
      <form class="stack" onSubmit={submit}>
        <textarea
          name="prompt"
          aria-label="Prompt"
          placeholder="What you would ask the agent"
          rows={4}
          required
        />
        <div class="row">
          <button type="submit" class="primary">
            Try it
          </button>
        </div>
      </form>
      {prompt && <Answer key={round} prompt={prompt} />}
    </div>
  );
}
