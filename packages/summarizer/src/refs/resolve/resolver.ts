import type { CodeMap } from "../../code-map.ts";
import type { ImportPaths } from "../../imports/import-paths.ts";
import { readSource, type SourceFile } from "../../indexing/sources.ts";
import { definitionsNamed, type PlacedSymbol } from "../../names/definitions.ts";
import { emptyOutline, type Outline } from "../../outline/outline.ts";
import { CodeFile } from "../code-file.ts";
import type { Declaration } from "../declarations.ts";
import { dialectOf } from "../dialects/registry.ts";
import { declaredType } from "./declared-types.ts";
import { typeBefore } from "./expressions.ts";
import { ancestorsOf } from "./hierarchy.ts";
import { keyOf } from "./identity.ts";
import { isDeclaration, type Lookup, type Meaning, type Resolver, type TypeOptions } from "./meaning.ts";
import { basesOf, memberOf } from "./members.ts";
import { resolveName, roleAt } from "./names.ts";

/** A longer chain of questions is given up, so that no text can overflow the stack. */
const MAX_DEPTH = 120;
/** Some patterns take quadratic time on odd text, so a search gives up on details after this time. */
const TIME_LIMIT_MS = 20_000;

/** Answers the questions of one search for uses, and remembers the files and the answers. */
export class CachingResolver implements Resolver {
  readonly deadline = Date.now() + TIME_LIMIT_MS;
  readonly #map: CodeMap;
  readonly #files = new Map<string, CodeFile | undefined>();
  readonly #answers = new Map<object, Map<string, unknown>>();
  #depth = 0;

  constructor(map: CodeMap) {
    this.#map = map;
  }

  get paths(): ImportPaths {
    return this.#map.importPaths;
  }

  /** Returns `undefined` for a file that is not in the map, or in no known language. */
  open(path: string): CodeFile | undefined {
    if (this.#files.has(path)) return this.#files.get(path);
    const row = this.#map.file(path);
    const source = row && readSource(this.#map.root, path);
    return typeof source === "object" ? this.add(source, row?.content) : undefined;
  }

  /** Opens a file that has been read already. `content` is its id in the index, if it is there. */
  add({ path, text }: SourceFile, content?: number | null): CodeFile | undefined {
    const dialect = dialectOf(path, text);
    const outline = (): Outline => (content && this.#map.db.outline(content)) || emptyOutline("text", text);
    if (!this.#files.has(path))
      this.#files.set(path, dialect && new CodeFile(path, text, dialect, outline, this.deadline));
    return this.#files.get(path);
  }

  definitions(name: string, family: string): PlacedSymbol[] {
    const find = (): PlacedSymbol[] =>
      definitionsNamed(this.#map, name).filter(({ path }) => (dialectOf(path)?.family ?? family) === family);
    return this.#once(this, `${family} ${name}`, find) ?? [];
  }

  meaningAt(file: CodeFile, at: number, given: Partial<Lookup> = {}): Meaning {
    const { name = file.nameAt(at), role = roleAt(file, at, name) } = given;
    return name
      ? this.#once(file, `${role} ${at}`, () => resolveName(this, file, at, { name, role }))
      : undefined;
  }

  memberOf(receiver: Meaning, lookup: Lookup): Meaning {
    const subject = receiver?.kind === "module" ? this.open(receiver.path) : receiver;
    return (
      subject &&
      this.#once(subject, `member ${lookup.role} ${lookup.name}`, () => memberOf(this, receiver, lookup))
    );
  }

  typeOf(meaning: Meaning, options: TypeOptions = {}): Meaning {
    if (!isDeclaration(meaning)) {
      // A member of a dependency's generic type, or one that our type inherits, may have one of our types.
      const receiver = meaning?.kind === "external" ? meaning.receiver : undefined;
      const isOpen = isDeclaration(receiver) ? receiver.file.dialect.family !== "go" : receiver?.element;
      return isOpen ? undefined : meaning;
    }
    const receiver = isDeclaration(options.receiver) ? this.keyOf(options.receiver) : "";
    return this.#once(meaning, `type ${receiver} ${options.index}`, () =>
      declaredType(this, meaning, options),
    );
  }

  typeBefore(file: CodeFile, end: number, index?: number): Meaning {
    return this.#once(file, `before ${end} ${index}`, () => typeBefore(this, file, end, index));
  }

  basesOf(type: Declaration): Meaning[] {
    return this.#once(type, "bases", () => basesOf(this, type)) ?? [undefined];
  }

  ancestorsOf(type: Declaration): Meaning[] {
    return this.#once(type, "ancestors", () => ancestorsOf(this, type)) ?? [undefined];
  }

  keyOf(declaration: Declaration): string {
    const { file, at } = declaration;
    return this.#once(declaration, "key", () => keyOf(this, declaration)) ?? `${file.path}:${at}`;
  }

  /** A question that leads back to itself, as in a circle of imports, is answered with "unknown". */
  #once<T>(subject: object, question: string, answer: () => T): T | undefined {
    const answers = this.#answers.get(subject) ?? new Map<string, unknown>();
    this.#answers.set(subject, answers);
    if (answers.has(question) || this.#depth > MAX_DEPTH) return answers.get(question) as T | undefined;
    answers.set(question, undefined);
    this.#depth++;
    const result = answer();
    this.#depth--;
    answers.set(question, result);
    return result;
  }
}
