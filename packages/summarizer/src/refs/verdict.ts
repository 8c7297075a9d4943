// Decides whether one occurrence of a name is a use of the target.
import type { CodeFile } from "./code-file.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { keyOf, ownerOf } from "./resolve/identity.ts";
import { isDeclaration, type Meaning, type Resolver } from "./resolve/meaning.ts";

export type Verdict = "certain" | "possible" | "target" | "definition" | "other";

const INTERFACE = /\b(?:trait|protocol)\s+/;
const GO_INTERFACE = /\w+(?:\[.*\])?\s+interface\b/;
const SHORTHAND = /[{,]\s*/;

/** Whether other types can satisfy this one without naming it in their header. */
const isImplicitInterface = ({ file, at }: Declaration): boolean =>
  file.isAfter(at, INTERFACE) || file.isBefore(at, GO_INTERFACE);

/** A name of several words that only the target has is not likely to be a dependency's too. */
const isDistinctive = (name: string): boolean =>
  /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^_[a-z]/.test(name) && !/^__/.test(name);

export class Judge {
  readonly #resolver: Resolver;
  readonly #targets: Declaration[];
  readonly #keys: Set<string>;
  readonly #members: Declaration[];
  readonly #isUnique: boolean;

  /** `declared` are all the declarations of the name in the repository. */
  constructor(resolver: Resolver, targets: Declaration[], declared?: Declaration[]) {
    this.#resolver = resolver;
    this.#targets = targets;
    this.#keys = new Set(targets.map((it) => keyOf(resolver, it)));
    this.#members = targets.filter((it) => it.ownerAt !== undefined || it.kind === "label");
    this.#isUnique = declared?.every((it) => (it.scope && it.kind !== "type") || this.isTarget(it)) ?? false;
  }

  isTarget(meaning: Meaning): boolean {
    return isDeclaration(meaning) && this.#keys.has(keyOf(this.#resolver, meaning));
  }

  verdictAt(file: CodeFile, at: number, name: string): Verdict {
    const meaning = this.#resolver.nameAt(file, at, { name });
    if (isDeclaration(meaning) && meaning.file === file && meaning.at === at)
      return this.#ofDeclaration(meaning);
    if (this.#targets.length === 0) return isDeclaration(meaning) && meaning.scope ? "other" : "possible";
    const verdict = this.#ofUse(meaning, name, file.isAfter(at, file.dialect.accessor), file);
    return verdict === "certain" && file.isQuoted(at) ? "possible" : verdict;
  }

  #ofUse(meaning: Meaning, name: string, hasReceiver: boolean, file: CodeFile): Verdict {
    if (this.isTarget(meaning)) return "certain";
    if (isDeclaration(meaning))
      return this.#members.some((it) => this.#areRelated(it, meaning)) ? "possible" : "other";
    if (meaning?.kind === "external") {
      const module = meaning.from?.split(/[/.]/).at(-1);
      return this.#targets.some((it) => module && it.file.path.split(/[/.]/).includes(module))
        ? "possible"
        : "other";
    }
    if (meaning) return "other";
    const { hasImplicitSelf, sees } = file.dialect;
    const reachable = this.#targets.filter((it) => {
      if (it.scope) return hasReceiver && it.file.dialect.isHoisting;
      return this.#members.includes(it) ? hasReceiver || hasImplicitSelf : !hasReceiver || sees !== "folder";
    });
    if (reachable.length === 0) return "other";
    return this.#isUnique && isDistinctive(name) && !reachable[0]?.scope ? "certain" : "possible";
  }

  /** A declaration can be a use too: an assignment, a key that sets a field, or a name taken from an object. */
  #ofDeclaration(declaration: Declaration): Verdict {
    const { file, at, name, kind } = declaration;
    if (this.isTarget(declaration)) {
      const first = declarationsOf(file, name).find((it) => this.isTarget(it));
      return kind === "value" && file.dialect.isIndented && first !== declaration ? "certain" : "target";
    }
    if (kind === "label") return this.#members.some((it) => it.kind === "value") ? "possible" : "other";
    const bracket = file.brackets.around(at);
    const isTaken =
      bracket?.char === "{" && file.dialect.isPattern?.(file, bracket) && file.isAfter(at, SHORTHAND);
    if (isTaken && this.#targets.length > 0) return "possible";
    return declaration.scope ? "other" : "definition";
  }

  /** Whether a call of one method can run the other. */
  #areRelated(a: Declaration, b: Declaration): boolean {
    const [first, second] = [ownerOf(this.#resolver, a), ownerOf(this.#resolver, b)];
    if (!isDeclaration(first) || !isDeclaration(second)) return b.ownerAt !== undefined && a.kind === "label";
    return (
      isImplicitInterface(first) ||
      isImplicitInterface(second) ||
      this.#derives(first, second) ||
      this.#derives(second, first)
    );
  }

  #derives(type: Declaration, base: Declaration): boolean {
    const wanted = keyOf(this.#resolver, base);
    const seen = new Set([type]);
    for (const current of seen) {
      if (keyOf(this.#resolver, current) === wanted) return true;
      for (const next of this.#resolver.basesOf(current)) if (isDeclaration(next)) seen.add(next);
    }
    return false;
  }
}
