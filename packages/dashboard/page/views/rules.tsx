import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { quoted, useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { conversationHref } from "../data/route.ts";
import { Ago, Badge, Empty, Loaded } from "../ui/common.tsx";
import { Dialog, formFields } from "../ui/dialog.tsx";

type Rule = ApiOutputs["rules list"][number];
type Added = ApiOutputs["rules add"];

const SOURCES = {
  said: "You said it",
  repeated: "You asked for it repeatedly",
  added: "You added it",
  agent: "An agent added it",
};
const ENDINGS = { user: "dropped", agent: "dropped by an agent", reversal: "taken back" };

const stillRead = ({ files }: Rule): string =>
  files.length > 0 ? ` Agents still read it in ${files.join(" and ")}, until you remove that line.` : "";

function describeAdded({ text, isNew, replaced }: Added): string {
  const ended = replaced.map((it) => ` It replaces ${quoted(it.text)}.${stillRead(it)}`);
  return `${isNew ? "Added the rule" : "In force:"} ${quoted(text)}.${ended.join("")}`;
}

/** Adding a replaced rule again ends the one that replaced it. */
function useAddRule(rules: Rule[]): (text: string) => Promise<unknown> {
  const act = useAction();
  return (text) =>
    act<Added>("rules add", { text }, describeAdded, ({ id, replaced: [before] }) => {
      if (rules.some((it) => it.id === id && !it.ended)) return undefined;
      return before ? ["rules add", { text: before.text }] : ["rules drop", { id }];
    });
}

function RuleCard({ rule, add }: { rule: Rule; add(text: string): unknown }): JSX.Element {
  const { id, text, source, at, session, files, ended } = rule;
  const [act, [isPromoting, setIsPromoting]] = [useAction(), useState(false)];
  const drop = (): unknown =>
    act("rules drop", { id }, `Dropped the rule ${quoted(text)}.${stillRead(rule)}`, ["rules add", { text }]);
  const button = (name: string, onClick: () => unknown): JSX.Element => (
    <button type="button" aria-label={`${name}: ${text}`} onClick={onClick}>
      {name}
    </button>
  );
  return (
    <li class="panel">
      <p class="text">{text}</p>
      <div class="row">
        <p class="meta grows">
          {ended && <Badge tone="warn">{ended.replacedBy ? "replaced" : ENDINGS[ended.by]}</Badge>}
          {files.map((file) => (
            <Badge key={file} tone="info">
              in {file}
            </Badge>
          ))}
          {session ? (
            <a href={conversationHref(session, { near: at })}>{SOURCES[source]}</a>
          ) : (
            <span>{SOURCES[source]}</span>
          )}
          <Ago at={at} />
        </p>
        <div class="row">
          {!ended && files.length === 0 && button("Promote", () => setIsPromoting(true))}
          {ended ? button("Add again", () => add(text)) : button("Drop", drop)}
        </div>
      </div>
      {isPromoting && (
        <Dialog<ApiOutputs["rules promote"]>
          title="Promote this rule?"
          action="Promote"
          operation="rules promote"
          inputOf={() => ({ id })}
          done={({ file }) => `Wrote ${quoted(text)} to ${file}.`}
          onClose={() => setIsPromoting(false)}
        >
          <p class="text">{text}</p>
          <p class="dim">
            It is written to the project's instruction file, CLAUDE.md or AGENTS.md, for the whole team. To
            take it back, remove its line there.
          </p>
        </Dialog>
      )}
    </li>
  );
}

export function Rules(): JSX.Element {
  const query = useQuery("rules list", { all: true });
  const add = useAddRule(query.data ?? []);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const [form, { text = "" }] = [event.target as HTMLFormElement, formFields(event)];
    if ((await add(text)) && new FormData(form).get("text") === text) form.reset();
  };
  const cards = (rules: Rule[]): JSX.Element => (
    <ul class="stack">
      {rules.map((rule) => (
        <RuleCard key={rule.id} rule={rule} add={add} />
      ))}
    </ul>
  );
  return (
    <div class="reader stack">
      <form class="bar" onSubmit={submit}>
        <input
          name="text"
          aria-label="New rule"
          placeholder="Never edit the generated client"
          autocomplete="off"
          required
        />
        <button type="submit" class="primary">
          Add
        </button>
      </form>
      <Loaded query={query}>
        {(rules) => {
          const { active, ended } = Object.groupBy(rules, (it) => (it.ended ? "ended" : "active"));
          return (
            <>
              {active ? (
                cards(active)
              ) : (
                <Empty title="No rules" hint="Add one above, or tell an agent “From now on, …”." />
              )}
              {ended && (
                <details class="past">
                  <summary>No longer in force ({ended.length})</summary>
                  {cards(ended)}
                </details>
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
