// Turns what someone writes about code into the files and symbols that are meant.

import { posix } from "node:path";
import { type Context, isLorepinError, LorepinError, refusal, requireLocation } from "@lorepin/core-store";
import { findPath, listFiles, oneLine } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { outlineIn } from "../indexing/outline-of.ts";
import { definitionTerm } from "../indexing/postings.ts";
import { readSource, type SourceFile } from "../indexing/sources.ts";
import { baseFolders, targetOf, withMap, worktreeOf } from "../operations/context.ts";
import {
  type CodeSymbol,
  endsInName,
  fullName,
  isDefinition,
  type Outline,
  preferOuter,
} from "../outline/outline.ts";
import { symbolNotFound, symbolsNamed } from "../reading/excerpts.ts";
import type { ReadTarget } from "../reading/open.ts";
import { roleOf } from "../roles.ts";
import { findCodeMentions } from "./mentions.ts";
import type { CodePlace, PlaceFinder } from "./place.ts";

const MAX_NAMED = 8;
const MAX_OPENED = 20;
/** Patterns for a file followed by lines or a symbol. Both parts may contain a #, so try the first # and the last. */
const PLACES = [".+?", ".+"].map(
  (file) => new RegExp(String.raw`^(${file})(?:(?::|#(?=L\d+(?:-|$)))L?(\d+)(?:-L?(\d+))?|#(.*))$`, "s"),
);

const outlineFor = ({ cwd, warn }: Context, source: SourceFile): Promise<Outline> =>
  outlineIn(requireLocation(cwd), source, warn);

const distinctNames = (symbols: CodeSymbol[]): string[] => [...new Set(symbols.map(fullName))];

/** Whether an ordinary word in backticks can refer to this symbol. Members, constants and variables do not count. */
const isProminent = ({ owner, kind }: CodeSymbol): boolean =>
  !owner && /^(?:function|class|struct|interface|trait|enum|type)$/.test(kind);

/** Returns the full names of the symbols that have exactly this name. */
const definedAs = (outline: Outline, name: string, fits = isDefinition): string[] =>
  distinctNames(symbolsNamed(outline, name).filter((it) => fits(it) && endsInName(fullName(it), name)));

function definitionsOf(map: CodeMap, name: string, fits = isDefinition): CodePlace[] {
  const term = definitionTerm(name.split(".").slice(-2).join("."));
  const contents = new Set(map.db.postings(term).definitions.flatMap((group) => group.contents));
  const files = map.filesWith(contents);
  const sources = files.filter(({ path }) => roleOf(path) === "source");
  const found = (sources.length > 0 ? sources : files).slice(0, MAX_OPENED).flatMap(({ path, content }) => {
    const outline = map.db.outline(content);
    if (!outline) return [];
    const isNested = symbolsNamed(outline, name)[0]?.isNested;
    return definedAs(outline, name, fits).map((symbol) => ({ path, symbol, isNested }));
  });
  return preferOuter(found).map(({ path, symbol }) => ({ path, symbol }));
}

/** Adds a hint to the error, which lists the other places that define the name. */
async function withOtherPlaces(context: Context, error: LorepinError, name: string): Promise<Error> {
  const places = await withMap(context, (map) => definitionsOf(map, name).slice(0, 5));
  if (places.length === 0) return error;
  const hint = `Did you mean ${places.map(({ path, symbol }) => oneLine(`${path}#${symbol}`)).join(", ")}?`;
  return new LorepinError("NOT_FOUND", error.message, { hint });
}

async function open(context: Context, file: string): Promise<ReadTarget> {
  try {
    return await targetOf(context, file);
  } catch (error) {
    if (isLorepinError(error, "NOT_FOUND") && /^[\w$.]+$/.test(file))
      throw await withOtherPlaces(context, error, file);
    if (!isLorepinError(error, "REFUSED")) throw error;
    const hint = "A note can be anchored to a text file or a folder that git tracks, or would.";
    throw refusal(error.message, hint);
  }
}

async function symbolIn(context: Context, source: SourceFile, given: string): Promise<string> {
  const outline = await outlineFor(context, source);
  const [name, ...others] = distinctNames(symbolsNamed(outline, given));
  if (name === undefined) {
    const error = symbolNotFound(source.path, outline, given, "Anchor the note to the whole file.");
    throw await withOtherPlaces(context, error, given);
  }
  if (others.length === 0) return name;
  throw refusal(
    `${oneLine(source.path)} has several symbols called ${oneLine(given)}.`,
    `Choose from ${[name, ...others].slice(0, 8).map(oneLine).join(", ")}.`,
  );
}

/** Line numbers change, so this returns the innermost symbol that contains the lines, or else the file. */
async function placeAround(
  context: Context,
  source: SourceFile,
  from: number,
  to: number,
): Promise<CodePlace> {
  const symbol = (await outlineFor(context, source)).symbols.findLast(
    (it) => (it.docStart ?? it.start) <= from && to <= it.end,
  );
  return { path: source.path, symbol: symbol ? fullName(symbol) : null };
}

async function find(context: Context, about: string): Promise<CodePlace> {
  // A file whose name really has a # comes first.
  const isFile = (path = ""): boolean => Boolean(findPath(path, baseFolders(context)));
  const splits = isFile(about) ? [] : PLACES.map((pattern) => about.match(pattern));
  const [, file = about, from, to = from, given] =
    splits.find((it) => it && isFile(it[1])) ?? splits[0] ?? [];
  const target = await open(context, file);
  if ("source" in target && from) return placeAround(context, target.source, Number(from), Number(to));
  if ("source" in target)
    return {
      path: target.source.path,
      symbol: given ? await symbolIn(context, target.source, given) : null,
    };
  if (target.folder !== "" && !given) return { path: `${target.folder}/`, symbol: null };
  throw refusal(
    `${oneLine(file)} is ${target.folder ? "a folder" : "the whole project"}.`,
    target.folder ? "Name the file that has the symbol." : "A note on all of it needs no anchor.",
  );
}

/** The one file, or folder, whose path is or ends in what was written. */
function pathCalled(files: string[], written: string): string | undefined {
  if (files.includes(written)) return written;
  const name = posix.normalize(written).normalize();
  const same = files.find((path) => path.normalize() === name);
  if (same) return same;
  const folder = name.replace(/\/?$/, "/");
  const inside = name.includes("/") && files.find((path) => path.normalize().startsWith(folder));
  if (inside) return `${inside.split("/", folder.split("/").length - 1).join("/")}/`;
  const [path, another] = files.filter((it) => it.normalize().endsWith(`/${name}`));
  return another === undefined ? path : undefined;
}

async function namedIn(context: Context, text: string, given: CodePlace[]): Promise<CodePlace[]> {
  const { location, git } = worktreeOf(context);
  const { paths, names } = findCodeMentions(text.replaceAll(`${location.root}/`, ""));
  const files = paths.length > 0 ? await listFiles(git) : [];
  const isShown = (path: string): boolean => !context.exclusions?.(path);
  const named = paths
    .flatMap((written) => pathCalled(files, written) ?? [])
    .filter(isShown)
    .slice(0, MAX_NAMED);
  const outlines = new Map<string, Outline>();
  for (const path of new Set([...named, ...given.map((place) => place.path)])) {
    const source = path.endsWith("/") ? "absent" : readSource(location.root, path);
    if (typeof source !== "string") outlines.set(path, await outlineFor(context, source));
  }
  const nearby = (name: string): CodePlace[] =>
    [...outlines].flatMap(([path, outline]) => definedAs(outline, name).map((symbol) => ({ path, symbol })));
  const found = names.map(({ name }) => nearby(name));
  const far = names.filter(({ form }, index) => form !== "placed" && found[index]?.length === 0);
  if (far.length > 0)
    found.push(
      ...(await withMap(context, (map) =>
        far.map(({ name, form }) => definitionsOf(map, name, form === "quoted" ? isProminent : isDefinition)),
      )),
    );
  // A name that is defined in several places is ambiguous, and is dropped.
  const symbols = found.flatMap((places) => (places.length === 1 ? places : []));
  const isCovered = (path: string): boolean => [...given, ...symbols].some((it) => it.path === path);
  const wholes = named.filter((path) => (path.endsWith("/") || outlines.has(path)) && !isCovered(path));
  return [...symbols, ...wholes.map((path) => ({ path, symbol: null }))].slice(0, MAX_NAMED);
}

/** Returns a `PlaceFinder` for the worktree that an operation runs in. */
export function placeFinder(context: Context): PlaceFinder {
  return {
    find: (about) => find(context, about),
    namedIn: (text, given) => namedIn(context, text, given),
  };
}
