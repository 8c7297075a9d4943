// Collects the parts of files that one call of `read` asks for. A wrong place does not lose the others.
import {
  type Context,
  explain,
  isLorepinError,
  LorepinError,
  requireLocation,
  usageError,
} from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { outlineIn } from "../indexing/outline-of.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { definitionCalled, nameNotFound } from "../names/unique.ts";
import { fullName, type Outline } from "../outline/outline.ts";
import { listLine } from "../outline/render.ts";
import {
  normalizeName,
  type Part,
  parseRange,
  splitLines,
  splitRanges,
  symbolNotFound,
  symbolsNamed,
} from "../reading/excerpts.ts";
import { sourceAt } from "../reading/open.ts";
import { targetOf, withMap } from "./context.ts";
import { looksLikeName, type Place, pathExists } from "./place.ts";

export interface SelectedFile {
  source: SourceFile;
  lines: string[];
  parts: Part[];
  /** Whether the file was named without a symbol or lines. */
  isWhole: boolean;
}

const splitNames = (given: string): string[] => given.match(/[^\s,]+/g) ?? [given];

/** A heading or a test's title can have spaces and commas of its own. */
function namesIn(outline: Outline, given: string): string[] {
  const has = (name: string): boolean => symbolsNamed(outline, name).length > 0;
  if (has(given)) return [given];
  const names = (given.match(/[^\s,][^,]*/g) ?? [given]).map((name) => name.trim());
  return names.flatMap((name) =>
    has(name) || outline.language === "markdown" || !splitNames(name).some(has) ? name : splitNames(name),
  );
}

const contains = (outer: Part, inner: Part): boolean => outer.start <= inner.start && inner.end <= outer.end;

export class Selection {
  readonly #context: Context;
  readonly #files = new Map<string, SelectedFile>();
  readonly #outlines = new Map<string, Outline>();
  /** Names without a file. They are looked up together, since that needs the index. */
  readonly #names: { name: string; folder?: string }[] = [];
  readonly #errors: LorepinError[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  /** Whether the file can be read and has a symbol of exactly this name. Adding the place reports why not. */
  async has({ file, symbol }: Place): Promise<boolean> {
    if (!symbol || !pathExists(this.#context, file)) return false;
    const target = await this.#attempt(() => targetOf(this.#context, file), []);
    if (!target || "folder" in target) return false;
    return symbolsNamed(await this.#outline(target.source), symbol).length > 0;
  }

  /** With `needsFile`, a word that is no file is not taken for a symbol's name. */
  async add({ file, symbol, lines }: Place, needsFile: boolean): Promise<void> {
    const isName = looksLikeName(file) && !pathExists(this.#context, file);
    if (isName && !needsFile && !lines) {
      const names =
        symbol && symbol !== file ? splitNames(symbol).map((member) => `${file}.${member}`) : [file];
      this.#names.push(...names.map((name) => ({ name })));
      return;
    }
    await this.#attempt(async () => {
      const target = await targetOf(this.#context, file).catch((error) => {
        if (!isName || !isLorepinError(error, "NOT_FOUND")) throw error;
        const hint = `${error.hint} To read a symbol of that name, give only the name.`;
        throw new LorepinError("NOT_FOUND", error.message, { hint });
      });
      if ("folder" in target) {
        if (!symbol) throw usageError("read", `${oneLine(file)} is a folder.`);
        this.#names.push(...splitNames(symbol).map((name) => ({ name, folder: target.folder })));
      } else if (symbol) {
        const outline = await this.#outline(target.source);
        for (const name of namesIn(outline, symbol))
          await this.#attempt(() => this.#addSymbol(target.source, outline, name));
      } else if (lines) {
        const count = splitLines(target.source.text).length;
        for (const range of splitRanges(lines))
          await this.#attempt(() =>
            this.#addPart(target.source, parseRange(range, target.source.path, count)),
          );
      } else this.#entry(target.source).isWhole = true;
    });
  }

  /** Returns what was found, and warns of the rest. If nothing was found, it throws. */
  async finish(): Promise<SelectedFile[]> {
    if (this.#names.length > 0)
      await withMap(this.#context, async (map) => {
        for (const { name, folder } of this.#names)
          await this.#attempt(() => this.#addName(map, name, folder));
      });
    const [earlier, last] = [this.#errors.slice(0, -1), this.#errors.at(-1)];
    if (last && this.#files.size === 0)
      throw new LorepinError(last.code, [...earlier.map(explain), last.message].join("\n"), {
        hint: last.hint,
      });
    for (const error of this.#errors) this.#context.warn(explain(error));
    return [...this.#files.values()];
  }

  async #addName(map: CodeMap, given: string, folder?: string): Promise<void> {
    const name = normalizeName(given);
    const found = definitionCalled(map, name, folder);
    if (found) {
      const source = sourceAt(map.root, found.path, found.path);
      for (const line of listLine("Also defined as", found.others, 2)) this.#context.warn(line);
      return this.#addSymbol(source, await map.outline(source), found.symbol);
    }
    if (folder !== undefined)
      throw nameNotFound(
        map,
        name,
        `No symbol ${oneLine(given)} was found in ${oneLine(folder)}/.`,
        "Search for it.",
      );
    // The word may be a misspelled file, for which opening it has the better hint.
    const asFile: LorepinError[] = [];
    await this.#attempt(() => targetOf(this.#context, given), asFile);
    const problem = `There is no file ${oneLine(given)}, and no symbol of that name was found.`;
    throw nameNotFound(map, name, problem, asFile[0]?.hint ?? "Search for it.");
  }

  #addSymbol(source: SourceFile, outline: Outline, name: string): void {
    const symbols = symbolsNamed(outline, name);
    if (symbols.length === 0) throw symbolNotFound(source.path, outline, name);
    for (const symbol of symbols)
      this.#addPart(source, {
        symbol: fullName(symbol),
        start: symbol.docStart ?? symbol.start,
        end: symbol.end,
      });
  }

  /** A part that lies within another is shown only once. */
  #addPart(source: SourceFile, part: Part): void {
    const file = this.#entry(source);
    if (!file.parts.some((other) => contains(other, part)))
      file.parts = [...file.parts.filter((other) => !contains(part, other)), part];
  }

  #entry(source: SourceFile): SelectedFile {
    const file = this.#files.get(source.path) ?? {
      source,
      lines: splitLines(source.text),
      parts: [],
      isWhole: false,
    };
    this.#files.set(source.path, file);
    return file;
  }

  async #outline(source: SourceFile): Promise<Outline> {
    const outline =
      this.#outlines.get(source.path) ??
      (await outlineIn(requireLocation(this.#context.cwd), source, this.#context.warn));
    this.#outlines.set(source.path, outline);
    return outline;
  }

  async #attempt<T>(work: () => T | Promise<T>, errors = this.#errors): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!isLorepinError(error) || !["NOT_FOUND", "REFUSED", "USAGE"].includes(error.code)) throw error;
      errors.push(error);
      return undefined;
    }
  }
}
