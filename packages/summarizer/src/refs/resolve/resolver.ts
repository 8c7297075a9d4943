import type { CodeMap } from "../../code-map.ts";
import type { ImportPaths } from "../../graph/import-paths.ts";
import { readSource } from "../../indexing/sources.ts";
import { definitionsNamed, type PlacedSymbol } from "../../names/definitions.ts";
import { emptyOutline } from "../../outline/outline.ts";
import { CodeFile } from "../code-file.ts";
import { type Declaration, nameAt } from "../declarations.ts";
import { dialectOf } from "../dialects/registry.ts";
import { declaredType } from "./declared-types.ts";
import { typeBefore } from "./expressions.ts";
import { keyOf } from "./identity.ts";
import { isDeclaration, type Meaning, type MemberUse, type Resolver } from "./meaning.ts";
import { basesOf, memberOf } from "./members.ts";
import { resolveName } from "./names.ts";

/** A longer chain of questions is given up, so that no text can overflow the stack. */
const MAX_DEPTH = 120;

/** Answers the questions of one search for uses, and remembers the files and the answers. */
export class CachingResolver implements Resolver {
  readonly #map: CodeMap;
  readonly #files = new Map<string, CodeFile | undefined>();
  readonly #definitions = new Map<string, PlacedSymbol[]>();
  readonly #answers = new Map<object, Map<string, unknown>>();
  #depth = 0;

  constructor(map: CodeMap) {
    this.#map = map;
  }

  get paths(): ImportPaths {
    return this.#map.importPaths;
  }

  /** `text` saves reading the file again. A file that is not in the map, or in no known language, is not opened. */
  open(path: string, text?: string): CodeFile | undefined {
    if (!this.#files.has(path)) this.#files.set(path, this.#read(path, text));
    return this.#files.get(path);
  }

  definitions(name: string, family: string): PlacedSymbol[] {
    const all = this.#definitions.get(name) ?? definitionsNamed(this.#map, name);
    this.#definitions.set(name, all);
    return all.filter(({ path }) => (dialectOf(path)?.family ?? family) === family);
  }

  nameAt(file: CodeFile, at: number, { name = nameAt(file, at), wantsType = false } = {}): Meaning {
    return name
      ? this.#once(file, `name ${at} ${wantsType}`, () => resolveName(this, file, at, name, wantsType))
      : undefined;
  }

  memberOf(receiver: Meaning, name: string, wantsType = false, use?: MemberUse): Meaning {
    const subject = receiver?.kind === "module" ? this.open(receiver.path) : receiver;
    return (
      subject &&
      this.#once(subject, `member ${name} ${wantsType} ${use}`, () =>
        memberOf(this, receiver, name, wantsType, use),
      )
    );
  }

  typeOf(meaning: Meaning, options: { receiver?: Meaning; index?: number } = {}): Meaning {
    if (!isDeclaration(meaning))
      return meaning?.kind === "external" && meaning.isOpaque ? undefined : meaning;
    const receiver = isDeclaration(options.receiver) ? keyOf(this, options.receiver) : "";
    return this.#once(meaning, `type ${receiver} ${options.index}`, () =>
      declaredType(this, meaning, options),
    );
  }

  typeBefore(file: CodeFile, end: number, index?: number): Meaning {
    return this.#once(file, `before ${end} ${index}`, () => typeBefore(this, file, end, index));
  }

  basesOf(type: Declaration): Meaning[] {
    return this.#once(type, "bases", () => basesOf(this, type)) ?? [];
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

  #read(path: string, known?: string): CodeFile | undefined {
    const row = this.#map.file(path);
    const source = row && (known === undefined ? readSource(this.#map.root, path) : { text: known });
    if (!row || typeof source !== "object") return undefined;
    const dialect = dialectOf(path, source.text);
    const outline = dialect && (this.#map.db.outline(row.content) ?? emptyOutline("text", source.text));
    return dialect && outline && new CodeFile(path, source.text, dialect, outline);
  }
}
