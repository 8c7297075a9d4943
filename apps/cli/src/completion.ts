// Scripts that complete commands, options and choices. They list all of them, so a Tab starts no process.
import { defineOperation, type Operation } from "@lorepin/core-store";
import { Command } from "commander";
import * as z from "zod";
import { addCommands, type CommandTree } from "./program.ts";

const GLOBAL_OPTIONS = ["--json", "--yes", "--help"];

/** Lists each command path with the words that can follow it. */
function wordsAfter(command: Command, path: string[] = []): [string, string[]][] {
  const own = [
    ...command.commands.map((it) => it.name()),
    ...command.registeredArguments.flatMap((it) => it.argChoices ?? []),
    ...command.options.flatMap((it) => it.long ?? []),
    ...GLOBAL_OPTIONS,
  ];
  return [[path.join(" "), own], ...command.commands.flatMap((it) => wordsAfter(it, [...path, it.name()]))];
}

const bash = (table: [string, string[]][]): string => `_lorepin_words() {
  case "$1" in
${table.map(([path, words]) => `    "${path}") echo ${words.join(" ")} ;;`).join("\n")}
    *) return 1 ;;
  esac
}
_lorepin() {
  local typed="" word next
  for word in "\${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
    next="\${typed:+$typed }$word"
    _lorepin_words "$next" >/dev/null && typed=$next
  done
  COMPREPLY=($(compgen -W "$(_lorepin_words "$typed")" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _lorepin lorepin`;

const fish = (table: [string, string[]][]): string => `function _lorepin_words
  switch "$argv"
${table.map(([path, words]) => `    case "${path}"; string split -- " " "${words.join(" ")}"`).join("\n")}
    case "*"; return 1
  end
end
function _lorepin
  set -l typed
  for word in (commandline -opc)[2..]
    _lorepin_words $typed $word >/dev/null; and set -a typed $word
  end
  _lorepin_words $typed
end
complete -c lorepin -a "(_lorepin)"`;

const SHELLS = {
  bash,
  zsh: (table: [string, string[]][]): string => `autoload -U +X bashcompinit && bashcompinit\n${bash(table)}`,
  fish,
};

export const completion = (tree: CommandTree): Operation =>
  defineOperation({
    name: "completion",
    summary: "Print the script for Tab completion in your shell",
    effect: "read",
    input: z.object({ shell: z.enum(["bash", "zsh", "fish"]).describe("Your shell") }),
    positional: ["shell"],
    async run(_context, { shell }) {
      const program = new Command();
      await addCommands(program, tree, ["--help"]);
      return { script: SHELLS[shell](wordsAfter(program)) };
    },
    render: ({ script }) => script,
  });
