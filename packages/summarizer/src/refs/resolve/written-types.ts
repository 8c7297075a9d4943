// Reads a type as it is written, such as `*Cart`, `Cart | None` or `List<Cart>`.
import type { CodeFile } from "../code-file.ts";
import { EXTERNAL, type External, type Meaning, type Resolver } from "./meaning.ts";

const PREFIX =
  /(?:[\s*&|]|'\w+\s|(?:readonly|typeof|const|mut|dyn|impl|some|inout|(?:null|None|undefined) \|)\s)*/;
const GO_COLLECTION = /\[\w*\]|\.\.\.|map\[[^\]]*\]|chan\s/;
const QUALIFIED_NAME = /[\w$]+(?:(?:\.|::|\\)[\w$]+)*/;
const ARRAY = /\[\]|\.\.\./;
const NULLABLE = /(?:\s*\|\s*(?:null|undefined|None)\b)*/;
/** After these, the name was only a part of the type. */
const COMPOUND = /\s*\||\s+(?:& |extends\b|is\b)|\[/;
const TYPEOF = /\btypeof\s+[\w$.]*/;
const ITEM_PART = /[^,<>()[\]{}]+|[\s\S]/;

/** These types have the members of their first argument. Java's `Optional` is not meant. */
const WRAPPER =
  /^(?:Optional(?=\[)|Annotated|ClassVar|Final|[tT]ype|Readonly|Partial|Required|NonNullable|Omit|Pick|Box|Rc|Arc|Cow|(?:unique|shared)_ptr)[[<]$/;
/** These say nothing about a value's members. */
const ANY = /^(?:any|Any|AnyObject|unknown|[oO]bject|dynamic|mixed|interface|struct|func|Union)$/;
const TYPE_PARAMETER = /^(?:[A-Z]\d?|T[A-Z][a-z]\w*|\w*[a-z]T)$/;

/** Finds where the items of a list between brackets start. */
export function itemStarts(file: CodeFile, open: number, close: number): number[] {
  const starts = [open + 1];
  for (let at = open + 1; at < close; ) {
    if (file.code[at] === ",") starts.push(at + 1);
    const bracket = file.brackets.at(at);
    at = bracket ? bracket.close + 1 : (file.skipAngles(at) ?? file.skip(at, ITEM_PART) ?? close);
  }
  return starts;
}

const arrayOf = (element: () => Meaning): External => ({ ...EXTERNAL, typeName: "[]", element });

/** The type that the name at an offset stands for. */
export function typeNamed(resolver: Resolver, file: CodeFile, at: number): Meaning {
  const name = file.nameAt(at);
  const meaning = resolver.meaningAt(file, at, { role: file.isAfter(at, TYPEOF) ? "value" : "type" });
  const isUndefined =
    !meaning && !file.dialect.imports && resolver.definitions(name, file.dialect.family).length === 0;
  if (meaning?.kind !== "external" && !isUndefined) return resolver.typeOf(meaning);
  const from = meaning?.kind === "external" ? meaning.from : undefined;
  return ANY.test(name) || TYPE_PARAMETER.test(name) ? undefined : { ...EXTERNAL, from, typeName: name };
}

/** Where the arguments of a generic type end, or `at` if there are none. */
function argumentsEnd(file: CodeFile, at: number): number {
  const hasSquareArguments = file.dialect.family === "go" || file.dialect.family === "python";
  const bracket = hasSquareArguments ? file.brackets.at(at) : undefined;
  return bracket?.char === "[" ? bracket.close + 1 : (file.skipAngles(at) ?? at);
}

/** `self` is what `this` and `Self` stand for. */
export function writtenType(resolver: Resolver, file: CodeFile, from: number, self?: Meaning): Meaning {
  const at = file.skip(from, PREFIX) ?? from;
  const item = file.dialect.family === "go" ? file.skip(at, GO_COLLECTION) : undefined;
  if (item !== undefined) return arrayOf(() => writtenType(resolver, file, item));
  const nameEnd = file.skip(at, QUALIFIED_NAME);
  if (nameEnd === undefined) return undefined;
  const nameAt = file.nameStart(nameEnd) ?? at;
  const end = argumentsEnd(file, nameEnd);
  const argument = (index: number): Meaning =>
    writtenType(resolver, file, itemStarts(file, nameEnd, end - 1).at(index) as number, self);
  const whole = (): Meaning => {
    if (file.dialect.self.test(file.nameAt(nameAt))) return self ?? resolver.typeBefore(file, nameEnd);
    const type = typeNamed(resolver, file, nameAt);
    if (end === nameEnd || (type && type.kind !== "external")) return type;
    if (WRAPPER.test(file.code.slice(nameAt, nameEnd + 1))) return argument(0);
    return type && { ...type, element: () => argument(-1) };
  };
  if (file.isBefore(end, ARRAY)) return arrayOf(whole);
  return file.isBefore(file.skip(end, NULLABLE) ?? end, COMPOUND) ? undefined : whole();
}
