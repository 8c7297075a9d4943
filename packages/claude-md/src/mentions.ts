// The paths and package scripts that a Markdown text names.

/** A path or a package script that a text names. */
export interface InstructionMention {
  kind: "path" | "script";
  /** A path, or a script's name. */
  name: string;
  /** As it was written. */
  text: string;
  line: number;
  /** For a path: it is a link or an import, and cannot be anything else. For a script: `run` came before it. */
  isCertain: boolean;
}

const MAX_LINE = 2000;
const LINK = /\]\(<?([^()\s>#]+)(?:#[^()\s]*)?>?(?: "[^"]*")?\)|(?<!\S)@([\w./-]+\.\w+)/g;
/** A word that may be a path. Globs, placeholders and URLs do not match. */
const PATH = /^(?:\.\/)?[\p{L}\p{N}_.][\p{L}\p{N}_./@+-]*$/u;
const OPTIONS = String.raw`(?:(?:--filter|-F|--workspace|-w|-C|--dir|--prefix|--cwd|workspace) \S+ |-\S+ ){0,5}`;
const SCRIPT = new RegExp(
  String.raw`(?<![\w/-])(npm|pnpm|yarn|bun) ${OPTIONS}(run(?:-script)? ${OPTIONS})?([A-Za-z][\w:.-]*\w)(?![\w:.-]*[*<{/])`,
  "g",
);
/** Usual names of scripts. After a bare `pnpm` or `yarn`, any other word may be a program or a built-in command. */
const SCRIPT_NAME =
  /^(?:dev|start|serve|build|test|lint|type-?check|check|format|fmt|e2e|clean|watch|release)$|:/;
/** A line that tells the agent to create a file, or not to, may name one that does not exist. */
const ABOUT_CREATING = /\b(?:create|generate)s?\b|\b(?:never|not|don't) add\b/i;

function scriptsIn(code: string, isCode: boolean): Omit<InstructionMention, "line">[] {
  return [...code.matchAll(SCRIPT)].flatMap(([text, runner, run, name = ""]) => {
    const isShort =
      runner === "npm" ? /^(?:test|start)$/.test(name) : runner !== "bun" && SCRIPT_NAME.test(name);
    // In prose, "pnpm" is followed by any word at all.
    return run || (isShort && isCode)
      ? [{ kind: "script" as const, name, text, isCertain: Boolean(run) }]
      : [];
  });
}

function pathsIn(words: string[], isCode: boolean): Omit<InstructionMention, "line">[] {
  return words
    .map((word) =>
      word.replace(/^["'(*]{1,3}|["'),.;:!?*]{1,5}$/g, "").replace(/(?::\d+(?:[-:]\d+)?|#\S*)$/, ""),
    )
    .filter((word) => PATH.test(word) && /\/|\.\w/.test(word) && !word.includes(".."))
    .filter((word) => isCode || /\.\w+$|\/.*\/$/.test(word))
    .map((text) => ({ kind: "path", name: text.replace(/^\.\//, ""), text, isCertain: false }));
}

function linksIn(prose: string): Omit<InstructionMention, "line">[] {
  return [...prose.matchAll(LINK)]
    .map(([, link, imported]) => link?.replaceAll("%20", " ") ?? imported ?? "")
    .filter((target) => !/^[\w+.-]+:|^[/~]|%/.test(target))
    .map((text) => ({
      kind: "path",
      name: text,
      text,
      isCertain: !/^[\w-]+\.(?:com|org|io|dev|net)$/.test(text),
    }));
}

export function mentionsIn(markdown: string): InstructionMention[] {
  let isFenced = false;
  return markdown.split(/\r\n?|\n/).flatMap((whole, index) => {
    const line = whole.slice(0, MAX_LINE).replace(/\s+/g, " ");
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const parts = isFenced ? ["", line.replace(/(?:^|\s)#.*/, "")] : line.split("`");
    const found = parts.flatMap((part, place) => {
      const isCode = place % 2 === 1;
      const words = (isCode ? part : part.replace(LINK, " ")).split(/[\s|]+/);
      return [
        ...scriptsIn(part, isCode),
        ...(isCode ? [] : linksIn(part)),
        ...(ABOUT_CREATING.test(line) ? [] : pathsIn(words, isCode)),
      ];
    });
    return found.map((mention) => ({ ...mention, line: index + 1 }));
  });
}
