import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { quoted } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import type { Route } from "../data/route.ts";
import { Empty, Heading, Loaded, Tabs } from "../ui/common.tsx";
import { Dialog, SelectField } from "../ui/dialog.tsx";
import { SplitView } from "../ui/split.tsx";
import { NoteBadges, NoteDetail } from "./note.tsx";
import { anchorLabel, type Note } from "./note-forms.tsx";

const KINDS: Note["kind"][] = ["fact", "decision", "discovery", "milestone", "question"];

const FILTERS: { name: string; title: string; none: string; keeps(note: Note): boolean }[] = [
  { name: "all", title: "All", none: "Every note has been removed or superseded.", keeps: () => true },
  {
    name: "stale",
    title: "Stale",
    none: "Every note still matches the code that it is anchored to.",
    keeps: ({ state }) => state !== "current",
  },
  {
    name: "pinned",
    title: "Pinned",
    none: "Every brief tells the pinned notes. Open a note and choose “Pin to every brief”.",
    keeps: ({ isPinned }) => isPinned,
  },
  {
    name: "team",
    title: "Team",
    none: "`lorepin notes share <id>` writes a note into the repository.",
    keeps: ({ file }) => file !== null,
  },
  {
    name: "removed",
    title: "Removed",
    none: "A note that you remove stays here until you erase it.",
    keeps: () => true,
  },
];

/** Removed notes are listed only under their own filter, and superseded ones under none. */
const notesFor = (filter: string, notes: Note[]): Note[] =>
  notes.filter(({ isRetired, replacedBy }) => (filter === "removed" ? isRetired : !isRetired && !replacedBy));

const NewNote = ({ onClose }: { onClose(): void }): JSX.Element => (
  <Dialog<Note>
    title="New note"
    action="Remember"
    operation="remember"
    inputOf={({ about = "", ...rest }) => ({ ...rest, about: about.trim() ? [about] : undefined })}
    done={({ text }) => `Remembered ${quoted(text)}.`}
    onClose={onClose}
  >
    <label>
      <span>Text</span>
      <textarea name="text" rows={4} required />
    </label>
    <div class="pair">
      <label>
        <span>About</span>
        <input name="about" placeholder="src/cart.ts#total" autocomplete="off" />
      </label>
      <SelectField name="kind" label="Kind" options={KINDS.map((it) => [it, it])} chosen="fact" />
    </div>
  </Dialog>
);

const entry = (note: Note): JSX.Element => (
  <>
    <p class="clamp">{note.text}</p>
    {note.anchors[0] && <p class="path dim one-line">{note.anchors.map(anchorLabel).join(", ")}</p>}
    <NoteBadges note={note} />
  </>
);

const detail = (id: string): JSX.Element => <NoteDetail id={id} />;

export function NotesView({ route }: { route: Route }): JSX.Element {
  const [query, [isAdding, setIsAdding]] = [useQuery("notes list", { all: true }), useState(false)];
  const filter = FILTERS.find(({ name }) => name === route.show) ?? (FILTERS[0] as (typeof FILTERS)[number]);
  const options = FILTERS.map(({ name, title, keeps }): [string, string] => [
    name,
    `${title} ${query.data ? notesFor(name, query.data).filter(keeps).length : ""}`,
  ]);
  // A note stays listed when it stops matching the filter, so that it does not vanish while it is read or edited.
  const listed = useMemo(() => new Set<string>(), [filter]);
  const body = (notes: Note[]): JSX.Element => {
    const items = notesFor(filter.name, notes).filter((note) => filter.keeps(note) || listed.has(note.id));
    for (const { id } of items) listed.add(id);
    if (notes.length === 0)
      return (
        <Empty
          title="No notes yet"
          hint="Tell your agent to remember something, or run `lorepin remember`. A note is anchored to the code that it is about, and goes stale when that changes."
        />
      );
    if (items.length === 0 && !route.id) return <Empty title="None" hint={filter.none} />;
    return <SplitView items={items} route={route} noun="notes" entry={entry} detail={detail} />;
  };
  return (
    <>
      <Heading title="Notes" about="What was decided and learnt, checked against the code.">
        <Tabs
          label="Filter"
          options={options}
          chosen={filter.name}
          to={(show) => ({ view: "notes", show })}
        />
        <button type="button" class="primary" onClick={() => setIsAdding(true)}>
          New note
        </button>
      </Heading>
      <Loaded query={query}>{body}</Loaded>
      {isAdding && <NewNote onClose={() => setIsAdding(false)} />}
    </>
  );
}
