// Follows a name in a pattern, such as `const { total } = cart`, to the member that it takes.
import type { Declaration } from "../declarations.ts";
import { typeFrom } from "./expressions.ts";
import type { Meaning, Resolver } from "./meaning.ts";
import { writtenType } from "./written-types.ts";

const ITEM_START = /[{,]\s*/;
const TYPE = /\s*:/;
const VALUE = /\s*=(?!>)/;

/** Whether the declaration is a key in a pattern, with or without another name after it. */
export function takesMember({ file, at }: Declaration): boolean {
  const bracket = file.brackets.around(at);
  return (
    bracket?.char === "{" &&
    file.isAfter(at, ITEM_START) &&
    (file.dialect.isPattern?.(file, bracket) ?? false)
  );
}

export function takenMember(resolver: Resolver, { file, at, name }: Declaration): Meaning {
  const end = (file.brackets.around(at)?.close ?? at) + 1;
  const [type, value] = [file.skip(end, TYPE), file.skip(end, VALUE)];
  const source =
    type === undefined ? value && typeFrom(resolver, file, value) : writtenType(resolver, file, type);
  return resolver.memberOf(source || undefined, { name, role: "value" });
}
