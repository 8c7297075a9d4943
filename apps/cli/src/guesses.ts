// Works out what was meant by words that are no command, such as `todos`, `notes add` or `todo "Fix the tax"`.
import { LorepinError, type Operation } from "@lorepin/core-store";
import { clip, oneLine, quoteWord } from "@lorepin/core-store/internal";
import type { CommandEntry } from "./program.ts";
import { ALONE, aliasesOf, commandsCalled, ELSEWHERE, verbOf } from "./vocabulary.ts";
import { asksForHelp, splitWords } from "./words.ts";

type Entries = Record<string, CommandEntry>;

/** The commands that may be meant, and the typed words that they would be given. */
interface Guess {
  commands: string[];
  args: string[];
  /** The command is only named, even if it is harmless. */
  isUnsure?: boolean;
}

/** A guess may run these as well as the commands that read, since they only add, and say what they have added. */
const ONLY_ADDS = ["todo add", "remember", "rules add"];

/** These only read, but a guess never runs them: they start a server, wait for input or print the whole memory. */
const ONLY_NAMED = ["dashboard", "mcp", "statusline", "export"];

/** A mistyped command is one word, so only an argument of several words is taken for text. */
const isQuotedText = (word = ""): boolean => /\S\s+\S/.test(word);

const isId = (word: string): boolean => /^[0-9a-f-]{4,}$/.test(word);

const asksToSee = (word: string): boolean => ["list", "show", "status"].includes(verbOf(word));

const verbsIn = (entry: CommandEntry | undefined): string[] =>
  typeof entry === "object" ? Object.keys(entry.commands) : [];

const verbNamed = (verbs: string[], word: string): string | undefined =>
  verbs.find((it) => it === word || aliasesOf(it, verbs).includes(word));

/** The commands that a word stands for after a group. */
function commandsFor(entries: Entries, group: string, word: string): string[] {
  const verbs = verbsIn(entries[group]);
  const named = verbNamed(verbs, word);
  const own = named ? [named] : verbs.filter((it) => verbOf(it) === verbOf(word));
  const other = ELSEWHERE.get(`${group} ${verbOf(word)}`);
  return other ? [other] : own.map((it) => `${group} ${it}`);
}

function guessInGroup(entries: Entries, group: string, words: string[]): Guess {
  const [word = "", ...args] = words;
  const meaning = (verb: string): string[] => commandsFor(entries, group, verb);
  if (meaning(word).length > 0) return { commands: meaning(word), args };
  // A group without `show` has all of an item in its list, which takes no id.
  const overview = verbsIn(entries[group]).find((it) => it === "summary" || asksToSee(it));
  const listing = { commands: overview ? [`${group} ${overview}`] : [], args: [] };
  if (asksToSee(word) && args.every(isId)) return listing;
  if (words.every(isId))
    return meaning("show").length > 0 ? { commands: meaning("show"), args: words } : listing;
  // A command that was quoted by mistake, as in `rules "drop 3f2a"`, must not become a rule.
  const [verb = "", ...after] = word.split(" ");
  if (meaning(verb).length > 0 && after.every((it) => isId(it) || it.startsWith("-")))
    return { commands: meaning(verb), args: [...after, ...args], isUnsure: true };
  const isText = isQuotedText(word) || (args.length > 1 && !args.some(isId));
  return { commands: isText ? meaning("add") : [], args: words, isUnsure: !isQuotedText(word) };
}

/** Finds a verb after a command that has none, as in `sessions list` or `focus set "Fix the tax"`. */
function guessAfterCommand({ name, effect, positional }: Operation, words: string[]): Guess | undefined {
  const [word = "", ...args] = words;
  const first = positional?.[0]?.replace("...", "") ?? "id";
  const meant = ELSEWHERE.get([name, ...words.map((it) => (isId(it) ? "<id>" : verbOf(it)))].join(" "));
  if (meant) return { commands: [meant], args: words.filter(isId) };
  const isQuestion = words.length > 2 && !words.some((it) => /[./]/.test(it));
  if (name === "why" && isQuestion) return { commands: ["recall"], args: words };
  if (first === "id" && asksToSee(word)) return { commands: [name], args };
  // A query or a file's name may be any word, but `remember list` must not keep a note that says "list".
  if (effect === "read" || !["text", "message", "reason", "type"].includes(first)) return undefined;
  if (args.length === 0 && word === "help") return { commands: [name], args: ["--help"] };
  if (args.length === 0 && asksToSee(word)) {
    const other = ELSEWHERE.get(`${name} list`) ?? ELSEWHERE.get(`${name} status`);
    return { commands: [other ?? name], args };
  }
  const isStray = first !== "type" && ["add", "edit"].includes(verbOf(word));
  return isStray && args.length === 1 && isQuotedText(args[0]) ? { commands: [name], args } : undefined;
}

async function guess(entries: Entries, words: string[]): Promise<Guess | undefined> {
  const [first = "", ...args] = words;
  const known = [first, `${first}s`, first.replace(/s$/, "")].find((it) => Object.hasOwn(entries, it));
  const commands = known ? [known] : commandsCalled(first);
  const [name, other] = commands;
  if (!name) {
    if (isQuotedText(first)) return { commands: ["recall"], args: words };
    if (verbOf(first) === "show" && args.length === 1) return { commands: ["recall --around"], args };
    // A verb without its group, as in `done 3f2a`. The everyday groups come first.
    const groups = Object.keys(entries).filter((it) => verbsIn(entries[it]).length > 0);
    return {
      commands: groups.flatMap((it) => commandsFor(entries, it, first)).slice(0, 3),
      args,
      isUnsure: true,
    };
  }
  const entry = entries[name];
  if (entry && !other && args.length > 0) {
    const inner =
      typeof entry === "function"
        ? guessAfterCommand(await entry(), args)
        : guessInGroup(entries, name, args);
    if (inner && inner.commands.length > 0) return inner;
  }
  return { commands, args };
}

async function isHarmless(entries: Entries, command: string): Promise<boolean> {
  const [first = "", verb] = command.split(" ");
  if (ONLY_NAMED.includes(first)) return false;
  const entry = entries[first];
  const load = typeof entry === "object" ? entry.commands[verb ?? verbsIn(entry)[0] ?? ""] : entry;
  return ONLY_ADDS.includes(command) || (await load?.())?.effect === "read";
}

const lineOf = (words: string[]): string => clip(oneLine(words.map((it) => quoteWord(it)).join(" ")), 200);

/**
 * Returns the words for the parser, and the command if it was guessed. A guess that could change or remove something
 * is never run: it is named in an error.
 */
export async function withGuess(
  entries: Entries,
  typed: string[],
): Promise<{ words: string[]; guessed?: string }> {
  const { globals, leading, rest } = splitWords(typed);
  const [first = "", second = ""] = leading;
  const alone = ALONE.get([...leading, ...rest].join(" "));
  if (alone)
    return { words: [...globals, alone], guessed: Object.hasOwn(entries, alone) ? alone : undefined };
  if (leading.length === 0 || verbNamed(verbsIn(entries[first]), second)) return { words: typed };
  const { commands = [], args = [], isUnsure } = (await guess(entries, leading)) ?? {};
  const meant = commands.map((command) => [...command.split(" "), ...args, ...rest]);
  const [[command], [words]] = [commands, meant];
  // The parser knows what is near to a mistyped word.
  if (!command || !words || words.join("\0") === [...leading, ...rest].join("\0")) return { words: typed };
  const isSure = commands.length === 1 && !isUnsure;
  if (isSure && asksForHelp(words)) return { words };
  if (isSure && (await isHarmless(entries, command)))
    return { words: [...globals, ...words], guessed: command };
  const choices = new Intl.ListFormat("en", { type: "disjunction" }).format(
    meant.map((it) => `\`lorepin ${lineOf(it)}\``),
  );
  const unknown = lineOf(
    leading.slice(0, Math.max(leading.length - args.length, Object.hasOwn(entries, first) ? 2 : 1)),
  );
  throw new LorepinError("USAGE", `Unknown command \`${unknown}\`.`, { hint: `Did you mean ${choices}?` });
}
