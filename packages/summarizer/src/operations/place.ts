// A place is `file`, `file:12-40` or `file#symbol`.
import type { Context } from "@lorepin/core-store";
import { findFile } from "../reading/open.ts";
import { baseFolders } from "./context.ts";

/** Splits `file#symbol` or `file:12-40` into fields, unless a file really has that name. */
export function splitPlace(
  context: Context,
  given: string,
): { file: string; lines?: string; symbol?: string } {
  if (findFile(given, baseFolders(context))) return { file: given };
  const [, file = given, lines, symbol] =
    given.match(/^(.+?)(?:(?::|#(?=L\d))(L?\d+(?:-L?\d*)?)(?::\d+)?|#([^/]+))$/) ?? [];
  return { file, lines, symbol };
}
