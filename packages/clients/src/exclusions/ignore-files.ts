import { join } from "node:path";
import { oneLine } from "@lorepin/core-store/internal";
import { type ExclusionSource, matchBelow, readRules } from "./rules.ts";

/** A file in gitignore's syntax, such as `.cursorignore`. Gemini CLI drops a line's indentation, which git keeps. */
export const ignoreFileRules = (id: string, name: string): ExclusionSource => ({
  id,
  inFolder(folder) {
    const file = join(folder, name);
    return readRules(file, /\S/, (text) =>
      matchBelow(
        folder,
        text.split(/\r\n?|\n/).map((line) => ({
          pattern: line.trimStart(),
          reason: `is excluded by the line \`${oneLine(line.trim())}\` in ${oneLine(file)}`,
        })),
      ),
    );
  },
});
