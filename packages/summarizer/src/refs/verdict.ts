// Decides whether one occurrence of a name is a use of the target.
import type { CodeFile } from "./code-file.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { isAbstract, isOpenInterface, isSubtype } from "./resolve/hierarchy.ts";
import { ownerOf } from "./resolve/identity.ts";
import { type External, isDeclaration, type Meaning, type Resolver } from "./resolve/meaning.ts";
import { isCalled } from "./resolve/names.ts";
import { takenMember, takesMember } from "./resolve/patterns.ts";

/**
 * "interface" is a call of an abstract method that the target implements, or the other way round.
 * "unknown" is a use of something that could not be worked out, and "external" one of a dependency or a builtin.
 * "target" is a declaration of the target itself, and "definition" one of another symbol.
 */
export type Verdict =
  "certain" | "interface" | "possible" | "unknown" | "external" | "other" | "target" | "definition";

/** How a name stands in the code. */
interface Site {
  file: CodeFile;
  hasReceiver: boolean;
  isCall: boolean;
}

const ITEM_START = /[{,]\s*/;
const ITEM_END = /\s*[,}]/;
const EXTENSION_METHOD = /\w+(?:<[^()]*>)?\(\s*this\s/;

/** A method of an object literal is a label, since no type has it. */
const isMember = ({ ownerAt, kind }: Declaration): boolean => ownerAt !== undefined || kind === "label";

/** As in `{ retries }`. */
const isShorthandKey = (file: CodeFile, at: number, name: string): boolean =>
  file.dialect.family === "script" &&
  file.isAfter(at, ITEM_START) &&
  file.isBefore(at + name.length, ITEM_END) &&
  file.brackets.around(at)?.char === "{";

const strongest = (verdicts: Verdict[]): Verdict =>
  (["interface", "possible"] as const).find((it) => verdicts.includes(it)) ?? "other";

export class Judge {
  readonly #resolver: Resolver;
  readonly #targets: Declaration[];
  readonly #keys: Set<string>;
  readonly #members: Declaration[];
  readonly #relations = new Map<Declaration, Verdict>();

  constructor(resolver: Resolver, targets: Declaration[]) {
    this.#resolver = resolver;
    this.#targets = targets;
    this.#keys = new Set(targets.map((it) => resolver.keyOf(it)));
    this.#members = targets.filter(isMember);
  }

  isTarget(meaning: Meaning): boolean {
    return isDeclaration(meaning) && this.#keys.has(this.#resolver.keyOf(meaning));
  }

  verdictAt(file: CodeFile, at: number, name: string): Verdict {
    // Once the time has run out, nothing more is ruled out.
    if (Date.now() > file.deadline) return "possible";
    const meaning = this.#resolver.meaningAt(file, at, { name });
    const site = {
      file,
      hasReceiver: file.receiverEnd(at) !== undefined,
      isCall: isCalled(file, at + name.length),
    };
    if (isDeclaration(meaning) && takesMember(meaning) && !this.isTarget(meaning))
      return this.#ofUse(takenMember(this.#resolver, meaning), { ...site, hasReceiver: true });
    if (isDeclaration(meaning) && meaning.file === file && meaning.at === at)
      return this.#ofDeclaration(meaning);
    const verdict = this.#ofUse(meaning, site);
    if (verdict === "certain") return file.isQuoted(at) ? "possible" : verdict;
    return this.#hasField && isShorthandKey(file, at, name) ? "possible" : verdict;
  }

  /** A key or a named argument can set a field. */
  get #hasField(): boolean {
    return this.#members.some(({ kind }) => kind === "value");
  }

  #ofDeclaration(declaration: Declaration): Verdict {
    const { file, name, kind, scope } = declaration;
    if (this.isTarget(declaration)) {
      // In Python and Ruby, every assignment after the first is a use.
      const first = declarationsOf(file, name).find((it) => this.isTarget(it));
      return kind === "value" && file.dialect.isIndented && first !== declaration ? "certain" : "target";
    }
    if (kind === "label") return this.#hasField ? "possible" : "other";
    return scope && kind === "value" ? "other" : "definition";
  }

  #ofUse(meaning: Meaning, site: Site): Verdict {
    if (isDeclaration(meaning)) return this.ofSymbol(meaning);
    if (meaning?.kind === "external")
      return this.#targets.some((it) => this.#mayHide(meaning, it)) ? "possible" : "external";
    const reachable = meaning ? [] : this.#targets.filter((it) => canReach(site, it));
    if (reachable.length === 0) return "other";
    return reachable.some((it) => !it.scope && (isMember(it) || !site.hasReceiver)) ? "unknown" : "possible";
  }

  /** Judges a use of `symbol`. */
  ofSymbol(symbol: Declaration): Verdict {
    if (this.isTarget(symbol)) return "certain";
    const verdict =
      this.#relations.get(symbol) ?? strongest(this.#members.map((it) => this.#relation(it, symbol)));
    this.#relations.set(symbol, verdict);
    return verdict;
  }

  /** A call of a method can run one that overrides it, and a change to one often needs a change to the other. */
  #relation(target: Declaration, symbol: Declaration): Verdict {
    const resolver = this.#resolver;
    const [a, b] = [ownerOf(resolver, target), ownerOf(resolver, symbol)];
    if (!isDeclaration(a) || !isDeclaration(b))
      return target.kind === "label" && isMember(symbol) ? "possible" : "other";
    const isOtherKind = target.kind !== symbol.kind && a.file.dialect.leadingType;
    if (target.kind === "type" || isOtherKind || isConstructorName(target.name)) return "other";
    const [isBelow, isAbove] = [isSubtype(resolver, a, b), isSubtype(resolver, b, a)];
    if ((isBelow && isAbstract(symbol, b)) || (isAbove && isAbstract(target, a))) return "interface";
    return isBelow === false && isAbove === false ? "other" : "possible";
  }

  /** Whether what looks like a dependency's may be the target after all. */
  #mayHide({ from, receiver }: External, target: Declaration): boolean {
    // A bundler's alias leads to no file here, but usually ends in the file's name.
    if (
      from &&
      target.file.dialect.family !== "go" &&
      target.file.path.split(/[/.]/).includes(from.split(/[/.]/).at(-1) ?? "")
    )
      return true;
    if (!receiver || target.ownerAt === undefined) return false;
    if (target.file.dialect.standardMethods?.test(target.name)) return true;
    const owner = ownerOf(this.#resolver, target);
    // The target extends a type that is not ours, or may be implemented for one.
    if (!isDeclaration(owner) || target.file.isBefore(target.at, EXTENSION_METHOD)) return true;
    if (owner.file.dialect.family !== "go" && isOpenInterface(this.#resolver, owner)) return true;
    // The value may be of the target's type, if that extends the receiver's.
    if (isDeclaration(receiver)) return isSubtype(this.#resolver, owner, receiver) !== false;
    const isReceiver = (base: Meaning): boolean =>
      base?.kind === "external" && base.typeName === receiver.typeName;
    return this.#resolver.ancestorsOf(owner).some(isReceiver);
  }
}

export const isConstructorName = (name: string): boolean =>
  /^(?:__init__|__construct|constructor|init)$/.test(name);

/** Whether a name of unknown meaning, with or without a receiver, can be the target. */
function canReach({ file: { dialect }, hasReceiver, isCall }: Site, target: Declaration): boolean {
  // In JavaScript, a function can hand out its local functions in an object.
  if (target.scope) return hasReceiver && dialect.family === "script";
  // Rust can import the variants of an enum.
  const isVariant = dialect.family === "rust" && /^[A-Z]/.test(target.name);
  if (isMember(target))
    return hasReceiver || isVariant || Boolean(dialect.hasImplicitSelf ?? dialect.hasMarkup);
  // An unknown receiver can be a module, except in Go, or an object to which a function was handed.
  return (
    !hasReceiver ||
    (dialect.family !== "go" && (isCall || target.file.symbolAt(target.at)?.isPublic !== false))
  );
}
