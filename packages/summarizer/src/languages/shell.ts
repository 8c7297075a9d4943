import { field, type Language, named, siblingPath } from "./language.ts";
import { SHELL_FILES } from "./paths.ts";

export const shell: Language = {
  name: "shell",
  grammars: { sh: "bash", bash: "bash", zsh: "bash", ksh: "bash", bats: "bash" },
  fileNames: SHELL_FILES,
  interpreters: /\b(?:ba|z|da|k)?sh\b/,
  definitions: {
    function_definition: "function",
    // By custom, a script's settings are in capitals and its working variables are not.
    variable_assignment: (node) => (/^[A-Z]\w*=/.test(node.text) ? named(field(node, "name"), "var") : []),
  },
  wrappers: ["declaration_command"],
  groups: ["if_statement", "else_clause", "elif_clause", "compound_statement"],
  isPublic: ({ node, name }) =>
    node.type === "function_definition" ? !name.startsWith("_") : node.parent?.firstChild?.text === "export",
  imports: {
    pattern: /(?<=(?:^|&&|;|then)[ \t]{0,80})(?:source|\.) +((?:\$\([^()\n]*\)|[^\s;&|])+)/gm,
    read: ([, path = ""]) => [{ from: path.replace(/["']/g, "") }],
  },
  resolveImport({ from: path }, from) {
    // A variable in front mostly stands for the script's own folder.
    const rest = path.replace(/^\$(?:\(.*\)|\{.*\}|\w+)\//, "");
    return [[siblingPath(from, rest), `**/${rest.replace(/^\.\//, "")}`]];
  },
};
