// Shows one note, with the current version of the code that it is anchored to.

import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import { CodeBlock, numberLines } from "../ui/code.tsx";
import { Ago, Badge, Loaded, type Tone } from "../ui/common.tsx";
import { NoteActions } from "./note-actions.tsx";
import { anchorLabel, type Note } from "./note-forms.tsx";

type Change = ApiOutputs["notes diff"][number];
type Anchor = Note["anchors"][number];

const TONES: Record<Note["state"], Tone> = { current: "good", changed: "warn", gone: "bad" };

export const NoteBadges = ({ note }: { note: Note }): JSX.Element => (
  <p class="meta">
    <Badge tone={TONES[note.state]}>{note.state}</Badge>
    <span>{note.kind}</span>
    {note.isPinned && <Badge tone="info">in every brief</Badge>}
    {note.file && <Badge>team</Badge>}
    {note.replacedBy && <Badge>superseded</Badge>}
    {note.isRetired && <Badge tone="bad">removed</Badge>}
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

function ChangedCode({ change }: { change: Change }): JSX.Element | null {
  const { before, isExact, diff, isOnlyCited, path, state } = change;
  if (isOnlyCited || path.endsWith("/")) return null;
  if (!before) return <p class="rest">The code that the note was written on cannot be shown.</p>;
  return (
    <>
      {!isExact && (
        <p class="rest">The noted code was never committed, so this starts from the commit before it.</p>
      )}
      {diff.length > 0 && <CodeBlock label={`What changed in ${anchorLabel(change)}`} lines={diff} />}
      {state === "changed" && <p class="rest now">The code now</p>}
    </>
  );
}

function WhatChanged({ id, anchor }: { id: string; anchor: Anchor }): JSX.Element {
  return (
    <Loaded query={useQuery("notes diff", { id })} waiting="Finding what changed…">
      {(changes) =>
        changes
          .filter((it) => anchorLabel(it) === anchorLabel(anchor))
          .map((it) => <ChangedCode key={it.path} change={it} />)
      }
    </Loaded>
  );
}

const AnchorPanel = ({ id, anchor }: { id: string; anchor: Anchor }): JSX.Element => (
  <div class="file">
    <p class="path">
      {anchorLabel(anchor)} <Badge tone={TONES[anchor.state]}>{anchor.state}</Badge>{" "}
      {anchor.isDetected && <Badge>mentioned</Badge>}
    </p>
    <Cause anchor={anchor} />
    {anchor.state !== "current" && <WhatChanged id={id} anchor={anchor} />}
    {anchor.state !== "gone" && !anchor.path.endsWith("/") && <AnchorCode anchor={anchor} />}
  </div>
);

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
        <AnchorPanel key={anchorLabel(anchor)} id={note.id} anchor={anchor} />
      ))}
      {anchors.length === 0 && <p class="dim">It is anchored to no code, so nothing can make it stale.</p>}
      <NoteActions note={note} />
    </article>
  );
}

export const NoteDetail = ({ id }: { id: string }): JSX.Element => (
  <Loaded query={useQuery("notes show", { id })}>{(note) => <NotePanels note={note} />}</Loaded>
);
