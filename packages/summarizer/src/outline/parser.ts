import { existsSync, readFileSync } from "node:fs";
import { Language as Grammar, type Node, Parser, type Range } from "web-tree-sitter";
import { grammarFile, parserFile } from "../assets.ts";

/** Parses a text, or one range of it, and passes the tree to `visit`. The tree is freed afterwards. */
export type Parse = <T>(text: string, visit: (root: Node) => T, range?: Range) => T;

export class ParseTimeout extends Error {}

let started: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** A bundle may ship a grammar compressed. */
function readGrammar(file: string): Buffer {
  if (!existsSync(`${file}.gz`)) return readFileSync(file);
  return process.getBuiltinModule("node:zlib").gunzipSync(readFileSync(`${file}.gz`));
}

async function loadParser(grammar: string): Promise<Parser> {
  started ??= Parser.init({ locateFile: parserFile });
  await started;
  return new Parser().setLanguage(await Grammar.load(readGrammar(grammarFile(grammar))));
}

/** Recovering from errors can take time without bound, so all parses for one file share a deadline. */
export async function parserFor(grammar: string, timeoutMs: number): Promise<Parse> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  const deadline = Date.now() + timeoutMs;
  const progressCallback = (): boolean => Date.now() > deadline;
  return (text, visit, range) => {
    const tree = progressCallback()
      ? null
      : parser.parse(text, null, { progressCallback, includedRanges: range && [range] });
    if (!tree) {
      // Without a reset, the next parse would resume this one.
      parser.reset();
      throw new ParseTimeout();
    }
    try {
      return visit(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}
