// Finds the files that a note's text says the repository has. A false alarm discredits a true note, so this is strict.
import { anyPattern } from "@lorepin/core-store/internal";

const MAX_TEXT = 4000;
const MAX_CITED = 8;

/** A word with another ending may be a host, a package, a branch or a member, such as `config.port`. */
const SOURCE =
  "[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|scala|swift|cs|c|h|cc|cpp|hpp|exs?|dart|lua|zig|vue|svelte|astro";
const OTHER = "json|ya?ml|toml|mdx?|sql|sh|s?css|html|xml|proto|graphqls?|prisma|tf";
/** A letter or digit of any script, roughly: compiling `\p{L}` would cost a hook two milliseconds. */
const LETTER = String.raw`\w\u00c0-\u1fff\u3040-\ud7ff`;
const PATH = new RegExp(
  String.raw`^(?:\./)?((?:[${LETTER}.][${LETTER}.+-]*/)*[${LETTER}][${LETTER}.+-]*\.(?:${SOURCE}|${OTHER}))(?:[:#].*)?$`,
);
/** A name without a folder must be a source file's, after a word that says where something is: "in retry.ts". */
const BARE_NAME = /\.(?:tsx?|jsx|py|go|rs|rb|php|java|kt|swift|cs|cpp|exs?|dart|vue|svelte|[cm]?js)$/;
const BEFORE_BARE_NAME = /\b(?:in|see|file)\s+[`"'*]*$/i;
/** Libraries are named like files: Node.js, three.js, discord.py. */
const LIBRARY = /^[^_-]*\.js$|^(?:discord|web3?)\.py$|^(?:llama|whisper)\.cpp$|^(?:docs|lib)\.rs$/i;
const PLACEHOLDER =
  /(?:^|\/)(?:path\/to|foo|bar|baz|my[_-]?(?:file|module|component)|your[\w-]*)(?:[/.]|$)|\.\.|XX|NN|YYYY/;

/** What a sentence says before a file that is absent, planned, written at run time, another's or an example. */
const NO_CLAIM_BEFORE = anyPattern(
  [
    /\b(?:no|not|without|missing|instead of|rather than|like|create|add|new|(?:create|generate|write|produce|emit)s)(?: (?:an?|the|new|file|to))* \W*$/,
    /\b(?:will|would|could|might) (?:be|go|live)\b|\b(?:planned|proposed|TODO|e\.g|for example|such as)\b/,
    /[a-z]['’]s \W*$/,
  ],
  "i",
);
/** A sentence about making something claims no file, except one that it says to read or to change. */
const MAKES = anyPattern(
  [
    /\b(?:to|should|will|would|could|must|can|may|might|let's|I'll|never|not|don't) (?:\w+ ){0,2}(?:add|create|write|move|extract|split|put|rename)(?:e?d)?\b/,
    /^\W*(?:add|create|write|move|extract|split|rename|put)\b/,
  ],
  "i",
);
const USES =
  /(?:, (?:edit|change|update|modify|open|read|see)|\b(?:edit|touch|chang|updat|modify|read)ing) \W*$/i;
const NO_CLAIM_AFTER =
  /^\W*(?:(?:does|did|do) ?n[o'’]t (?:yet )?exist|never existed|no longer|will|would|(?:is|was|gets) (?:missing|absent|not there|planned|generated|created|written))\b/i;
const OTHER_PROJECT =
  /\b(?:upstream|(?:other|another|separate|their(?: own)?) (?:repo|project)\w*|the (?!same|whole)[\w-]+ repo(?:sitory)?)\b/i;

function citedIn(sentence: string): string[] {
  if (!/\.[a-z]/.test(sentence) || OTHER_PROJECT.test(sentence)) return [];
  return [...sentence.matchAll(/[^\s`"'“”‘’,;|]+/g)].flatMap(({ 0: word, index }) => {
    const path = word.replace(/^[(*]{1,3}(?![./])|[).:!?*]{1,5}$/g, "").match(PATH)?.[1];
    if (!path || PLACEHOLDER.test(path)) return [];
    const [before, after] = [sentence.slice(0, index), sentence.slice(index + word.length)];
    const isFile =
      path.includes("/") || (BARE_NAME.test(path) && !LIBRARY.test(path) && BEFORE_BARE_NAME.test(before));
    const isPlanned = MAKES.test(before) && !USES.test(before);
    return isFile && !isPlanned && !NO_CLAIM_BEFORE.test(before) && !NO_CLAIM_AFTER.test(after) ? [path] : [];
  });
}

/** Returns the paths as they are written. Blocks of code are skipped. */
export function citedFiles(text: string): string[] {
  const prose = text.slice(0, MAX_TEXT).replace(/```[\s\S]*?(?:```|$)/g, "\n");
  return [...new Set(prose.split(/\n|(?<!\be\.g)[.;!?]\s/).flatMap(citedIn))].slice(0, MAX_CITED);
}
