// Merges one field. Its value is made of its current versions: at most one that set it, and then those that appended.

import type { FieldVersion, VersionedField } from "../tracking/versions.ts";
import { digest } from "../util/digest.ts";
import { sizeOf, splitValue } from "./field-values.ts";
import type { TableRow } from "./table.ts";

/** A version with the items that it wrote. */
export interface ValuePart {
  version: FieldVersion;
  items: string[];
}

/** One store's row, and the versions of the field there. */
export interface FieldState {
  row: TableRow | undefined;
  versions: FieldVersion[];
}

const KIND_ORDER: FieldVersion["kind"][] = ["set", "legacy", "restored", "initial", "append"];
const STATE_ORDER: FieldVersion["state"][] = ["current", "replaced", "lost"];

/** Sorts the same in every store: the winning version first, and the appends last, oldest first. */
const compareVersions = (a: FieldVersion, b: FieldVersion): number =>
  KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
  (a.kind === "append" ? a.at - b.at : b.at - a.at) ||
  (a.id < b.id ? -1 : 1);
const compareParts = (a: ValuePart, b: ValuePart): number => compareVersions(a.version, b.version);

function partsOf(field: VersionedField, { row, versions }: FieldState): ValuePart[] {
  if (!row) return [];
  const current = versions.filter(({ state }) => state === "current").sort(compareVersions);
  const sizes = current.map(({ size }) => size);
  return splitValue(field, row, sizes).map((items, index) => ({
    version: current[index] as FieldVersion,
    items,
  }));
}

export class FieldMerge {
  readonly field: VersionedField;
  readonly #versions = new Map<string, FieldVersion>();
  /** The parts of each store's value, as they were before the merge. */
  readonly #sides: ValuePart[][];
  #current: ValuePart[];

  /** If two stores disagree about what one version wrote, the first is believed. */
  constructor(field: VersionedField, states: FieldState[]) {
    this.field = field;
    this.#sides = states.map((state) => partsOf(field, state));
    const rank = (version?: FieldVersion): number => (version ? STATE_ORDER.indexOf(version.state) : -1);
    for (const version of states.flatMap(({ versions }) => versions))
      if (rank(version) > rank(this.#versions.get(version.id))) this.#versions.set(version.id, version);
    this.#current = this.#partsIn("current");
  }

  get versions(): FieldVersion[] {
    return [...this.#versions.values()];
  }

  /** The parts that neither store has replaced or removed. */
  get current(): ValuePart[] {
    return this.#current;
  }

  /** The parts that a store still had, and that have lost a conflict here or elsewhere. */
  get lost(): ValuePart[] {
    return this.#partsIn("lost");
  }

  /** Resolves the field of a row that stays, and returns its items, or `undefined` if no store has a version of it. */
  resolve(): string[] | undefined {
    if (this.#current.length === 0) this.#restore();
    const placed: ValuePart[] = [];
    for (const part of this.#current) placed.push(...this.#place(part, placed));
    this.#current = placed.sort(compareParts);
    for (const { version, items } of placed)
      this.#versions.set(version.id, { ...version, size: sizeOf(this.field, items) });
    return placed.length > 0 ? placed.flatMap(({ items }) => items) : undefined;
  }

  /** Ends the versions of a removed row. A legacy value counts as lost, since the remover may not have seen it. */
  remove(): void {
    for (const part of this.#current) this.#end(part, part.version.kind === "legacy" ? "lost" : "replaced");
    this.#current = [];
  }

  /** Returns what remains of a part after the parts that are placed already. */
  #place(part: ValuePart, placed: ValuePart[]): ValuePart[] {
    const [first] = placed;
    if (!first) return [part];
    const { kind } = part.version;
    // A store may repeat a paragraph on purpose. Only what another store wrote too is left out.
    const others = placed.filter((it) => !this.#isOnOneSide(it, part));
    const known = new Set(others.flatMap(({ items }) => items));
    const rest = part.items.filter((item) => !known.has(item));
    if (kind === "append" && rest.length === part.items.length) return [part];
    // Two values of unknown history that start alike were appended to, unless the later one only lacks something.
    const isForked = part.items[0] === first.items[0] && first.items.some((it) => !part.items.includes(it));
    const isAppended =
      kind === "append" || (kind === "legacy" && first.version.kind === "legacy" && isForked);
    this.#end(part, isAppended || kind === "initial" || kind === "restored" ? "replaced" : "lost");
    return isAppended && rest.length > 0 ? [this.#derive(part.version, "append", rest)] : [];
  }

  /** A removal ended the field's versions, but an edit to another field has kept the row. */
  #restore(): void {
    const parts = this.#sides.find((side) => side.length > 0) ?? [];
    const items = parts.flatMap((part) => part.items);
    if (parts[0]) this.#current = [this.#derive(parts[0].version, "restored", items)];
  }

  /**
   * The id is not random, so that two stores that do the same merge make the same version. The new version sorts where
   * the old one did, or else two stores could each drop a repeated item in favour of the other's copy.
   */
  #derive(from: FieldVersion, kind: FieldVersion["kind"], items: string[]): ValuePart {
    let id = `${from.id}.${digest(JSON.stringify(items))}`;
    while (this.#versions.has(id)) id += "+";
    const at = from.kind === "legacy" && kind === "append" ? -from.at : from.at;
    return { version: { ...from, id, at, kind, state: "current" }, items };
  }

  #end({ version }: ValuePart, state: FieldVersion["state"]): void {
    this.#versions.set(version.id, { ...version, state, size: 0 });
  }

  #isOnOneSide(...parts: ValuePart[]): boolean {
    return this.#sides.some((side) =>
      parts.every(({ version }) => side.some((it) => it.version.id === version.id)),
    );
  }

  #partsIn(state: FieldVersion["state"]): ValuePart[] {
    const parts = new Map(this.#sides.toReversed().flatMap((side) => side.map((it) => [it.version.id, it])));
    return [...parts.values()]
      .filter(({ version }) => this.#versions.get(version.id)?.state === state)
      .sort(compareParts);
  }
}
