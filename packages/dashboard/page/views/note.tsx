// Shows one note, with the current version of the code that it is pinned to.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { CodeBlock, numberLines } from "../ui/code.tsx";
import { Ago, Badge, Loaded, type Tone } from "../ui/common.tsx";
import { Dialog } from "../ui/dialog.tsx";

type Note = ApiOutputs["notes show"];
type Anchor = Note["anchors"][number];

const TONES: Record<Note["state"], Tone> = { current: "good", changed: "warn", gone: "bad" };

export const anchorLabel = ({ path, symbol }: Anchor): string => (symbol ? `${path}#${symbol}` : path);

export const NoteBadges = ({ note }: { note: Note }): JSX.Element => (
  <p class="meta">
    <Badge tone={TONES[note.state]}>{note.state}</Badge>
    <span>{note.kind}</span>
    {note.isPinned && <Badge tone="info">in every brief</Badge>}
    {note.file && <Badge>team</Badge>}
    {note.replacedBy && <Badge>superseded</Badge>}
    <Ago at={note.updatedAt} />
  </p>
);

function AnchorCode({ anchor }: { anchor: Anchor }): JSX.Element {
  const part = anchor.symbol ? { symbol: anchor.symbol } : { lines: "1-60" };
  return (
    <Loaded query={useQuery("read", { file: `./${anchor.path}`, ...part })} waiting="Reading the code…">
      {({ excerpts, lines }) =>
        excerpts.map(({ text, start, end }) => (
          <div key={start}>
            <CodeBlock
              label={`The code of ${anchorLabel(anchor)}`}
              lines={numberLines(text, start)}
              path={anchor.path}
            />
            {!anchor.symbol && end < lines && <p class="rest">and {lines - end} more lines</p>}
          </div>
        ))
      }
    </Loaded>
  );
}

function Cause({
  anchor: { state, commit, isUncommitted, movedFrom },
}: {
  anchor: Anchor;
}): JSX.Element | null {
  const verb = state === "gone" ? "Removed" : "Changed";
  const elsewhere =
    state === "gone" ? "Not in this checkout." : "It differs from the code that the note was written on.";
  if (state === "current") return movedFrom ? <p class="rest">Moved from {movedFrom}.</p> : null;
  return (
    <p class={`cause ${TONES[state]}`}>
      {commit
        ? `${verb} in ${commit.sha.slice(0, 7)}: ${commit.subject}`
        : isUncommitted
          ? `${verb} in the working tree.`
          : elsewhere}
    </p>
  );
}

const AnchorPanel = ({ anchor }: { anchor: Anchor }): JSX.Element => (
  <div class="file">
    <p class="path">
      {anchorLabel(anchor)} <Badge tone={TONES[anchor.state]}>{anchor.state}</Badge>
    </p>
    <Cause anchor={anchor} />
    {anchor.state !== "gone" && !anchor.path.endsWith("/") && <AnchorCode anchor={anchor} />}
  </div>
);

const FORMS = {
  text: {
    title: "Reword the note",
    operation: "notes edit",
    label: "New words, true of the code as it is now",
  },
  answer: { title: "Answer the question", operation: "notes answer", label: "Answer" },
};

type Opened = { field: keyof typeof FORMS; before: string };

function NoteForm({
  id,
  opened: { field, before },
  onClose,
}: {
  id: string;
  opened: Opened;
  onClose(): void;
}): JSX.Element {
  const { title, operation, label } = FORMS[field];
  return (
    <Dialog
      title={title}
      action="Save"
      operation={operation}
      inputOf={(fields) => (fields[field] === before ? undefined : { id, ...fields })}
      onClose={onClose}
    >
      <label>
        <span>{label}</span>
        <textarea name={field} defaultValue={before} rows={6} required />
      </label>
    </Dialog>
  );
}

function Actions({ note }: { note: Note }): JSX.Element {
  const { id, kind, state, isPinned } = note;
  const [act, [opened, setOpened]] = [useAction(), useState<Opened>()];
  const opener = (field: Opened["field"], name: string): JSX.Element => (
    <button type="button" onClick={() => setOpened({ field, before: note[field] ?? "" })}>
      {name}
    </button>
  );
  return (
    <div class="row">
      {state === "changed" && (
        <button type="button" class="primary" onClick={() => act("notes confirm", { id }, "Confirmed.")}>
          It still holds
        </button>
      )}
      {opener("text", "Reword")}
      {kind === "question" && opener("answer", "Answer")}
      <button
        type="button"
        onClick={() =>
          act(isPinned ? "notes unpin" : "notes pin", { id }, isPinned ? "Unpinned." : "Pinned.")
        }
      >
        {isPinned ? "Take out of the brief" : "Tell in every brief"}
      </button>
      {state === "gone" && (
        <span class="dim small">
          <code>lorepin forget {id}</code> removes it.
        </span>
      )}
      {opened && <NoteForm id={id} opened={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function NotePanels({ note }: { note: Note }): JSX.Element {
  const { text, why, answer, alternatives, tags, origin, anchors } = note;
  const author = { user: "you", agent: "an agent", team: origin.author ?? "the team" }[origin.by];
  const facts = [
    ["Why", why],
    ["Answer", answer],
    ["Not chosen", alternatives.join("\n")],
    ["Tags", tags.join(", ")],
    ["Written by", author + (origin.branch ? `, on ${origin.branch}` : "")],
  ].filter(([, value]) => value);
  return (
    <article class="panel">
      <NoteBadges note={note} />
      <p class="text lead">{text}</p>
      <dl>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="text">{value}</dd>
          </div>
        ))}
      </dl>
      {anchors.map((anchor) => (
        <AnchorPanel key={anchorLabel(anchor)} anchor={anchor} />
      ))}
      {anchors.length === 0 && <p class="dim">It is pinned to no code, so nothing can make it stale.</p>}
      <Actions note={note} />
    </article>
  );
}

export const NoteDetail = ({ id }: { id: string }): JSX.Element => (
  <Loaded query={useQuery("notes show", { id })}>{(note) => <NotePanels note={note} />}</Loaded>
);
