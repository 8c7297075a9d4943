// Reads a type as it is written, such as `*Cart`, `Cart | None` or `List<Cart>`.
import type { CodeFile } from "../code-file.ts";
import { nameAt, nameStart } from "../declarations.ts";
import { EXTERNAL, isDeclaration, type Meaning, type Resolver } from "./meaning.ts";

const PREFIX =
  /(?:[\s*&|]|'\w+\s|(?:readonly|typeof|const|mut|dyn|impl|some|inout|(?:null|None|undefined) \|)\s)*/;
const GO_COLLECTION = /\[\w*\]|\.\.\.|map\[[^\]]*\]|chan\s/;
const QUALIFIED_NAME = /[\w$]+(?:(?:\.|::|\\)[\w$]+)*/;
const ARRAY = /\[\]|\.\.\./;
const NULLABLE = /(?:\s*\|\s*(?:null|undefined|None)\b)*/;
/** After these, the name was only a part of the type. */
const COMPOUND = /\s*(?:\||&(?= )|extends\b|is\b)|\[/;
const ARGUMENT = /[^,<>()[\]{}]+|[\s\S]/;

/** These types have the members of their first argument. */
const WRAPPER =
  /^(?:Optional|Annotated|ClassVar|Final|[tT]ype|Readonly|Partial|Required|NonNullable|Omit|Pick|Box|Rc|Arc|Cow|(?:unique|shared)_ptr)$/;
/** These say nothing about a value's members. Type parameters are named like this by custom. */
const UNKNOWN =
  /^(?:any|Any|AnyObject|unknown|[oO]bject|dynamic|mixed|interface|Union|[A-Z]\d?|T[A-Z][a-z]\w*|\w*[a-z]T)$/;
const ELEMENT_WRAPPER = /^(?:Optional)$/;

/** Finds where the items of a list between brackets start. */
export function itemStarts(file: CodeFile, open: number, close: number): number[] {
  const starts = [open + 1];
  for (let at = open + 1; at < close; ) {
    if (file.code[at] === ",") starts.push(at + 1);
    const bracket = file.brackets.at(at);
    at = bracket ? bracket.close + 1 : (file.skipAngles(at) ?? (file.skip(at, ARGUMENT) as number));
  }
  return starts;
}

export const collectionOf = (element: () => Meaning): Meaning => ({ ...EXTERNAL, isWritten: true, element });

/** `self` is what `this` and `Self` stand for. */
export function writtenType(resolver: Resolver, file: CodeFile, from: number, self?: Meaning): Meaning {
  const at = file.skip(from, PREFIX) as number;
  const item = file.dialect.sees === "folder" ? file.skip(at, GO_COLLECTION) : undefined;
  if (item !== undefined) return collectionOf(() => writtenType(resolver, file, item));
  const nameEnd = file.skip(at, QUALIFIED_NAME);
  if (nameEnd === undefined) return undefined;
  const last = nameStart(file, nameEnd) as number;
  const name = nameAt(file, last);
  const brackets =
    file.dialect.sees === "folder" || file.dialect.isIndented ? file.brackets.at(nameEnd) : undefined;
  const end = (brackets?.char === "[" ? brackets.close + 1 : file.skipAngles(nameEnd)) ?? nameEnd;
  const argument = (index: number): Meaning =>
    writtenType(resolver, file, itemStarts(file, nameEnd, end - 1).at(index) as number, self);
  const named = (): Meaning => {
    if (file.dialect.self.test(name)) return self ?? resolver.typeBefore(file, nameEnd);
    const meaning = resolver.nameAt(file, last, { wantsType: !file.isAfter(at, TYPEOF) });
    if (isDeclaration(meaning)) return resolver.typeOf(meaning);
    if (end > nameEnd && WRAPPER.test(name) && !(ELEMENT_WRAPPER.test(name) && file.dialect.typeBefore))
      return argument(0);
    if (UNKNOWN.test(name)) return undefined;
    // A type that the repository does not define is a dependency's.
    const isExternal =
      meaning?.kind === "external" ||
      (!meaning &&
        file.dialect.sees === "all" &&
        resolver.definitions(name, file.dialect.family).length === 0 &&
        !file.isAfter(last, QUALIFIED));
    return isExternal
      ? { ...meaning, ...EXTERNAL, isWritten: true, ...(end > nameEnd && { element: () => argument(-1) }) }
      : undefined;
  };
  if (file.isBefore(end, ARRAY)) return collectionOf(named);
  return file.isBefore(file.skip(end, NULLABLE) as number, COMPOUND) ? undefined : named();
}

const TYPEOF = /\btypeof\s+/;
const QUALIFIED = /\./;
