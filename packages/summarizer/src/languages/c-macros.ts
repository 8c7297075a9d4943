// Removes the macros that would confuse the C++ grammar, since no preprocessor runs. Names in capitals count as macros.
import { anyPattern } from "@lorepin/core-store/internal";

const NAME = "(?:[A-Z][A-Z\\d]*_[A-Z\\d_]+|[A-Z]{3,}|__[A-Za-z_]+)";
const ARGUMENTS = String.raw`\((?:[^()]|\([^()]*\))*\)`;

const ALONE = new RegExp(String.raw`^\s*${NAME}( ?${ARGUMENTS})?\s*$`);
const REWRITES: [RegExp, string][] = [
  // class API Client
  [
    new RegExp(String.raw`\b(class|struct) ${NAME}(?:${ARGUMENTS})? (?=(?!final\b)\w+\s*(?:[:{]|final|$))`),
    "$1 ",
  ],
  // API(int) close(int fd)
  [new RegExp(String.raw`^(\s*)${NAME}${ARGUMENTS}(?= +[\w*][\w *]*\()`), "$1int"],
  // void close() NOEXCEPT;
  [
    new RegExp(String.raw`(?<=\)(?: const)?)(?: +${NAME}(?: ?${ARGUMENTS})?)+(?=\s*(?:[;{:=]|override|$))`),
    "",
  ],
  // EXPORT int CALL close(
  [
    new RegExp(
      String.raw`^(\s*)(?:${NAME} +)+(?=[\w:<>]+[ *&]+[\w:~*& ]+\(|(?:static|inline|const|template|explicit)\b)`,
    ),
    "$1",
  ],
  [new RegExp(String.raw`(?<=[\w*&>] ?) ${NAME}(?= +[\w:]+ ?\()`), ""],
  // Qt
  [/^(\s*)(?:(public|protected|private) +)(?:slots|Q_SLOTS) *:/, "$1$2:"],
  [/^(\s*)(?:signals|Q_SIGNALS) *:/, "$1public:"],
];

function withoutMacro(line: string, next: string): string {
  const alone = line.match(ALONE);
  if (!alone)
    return REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), line);
  if (/^\s*[{}]/.test(next)) return line;
  // A macro on the line above a function's name stands for its return type.
  return /^\s*[\w:]+ ?\(/.test(next) && !ALONE.test(next) && (alone[1] || !/^\s/.test(line)) ? "int" : "";
}

/** `deflate OF((int level))`, which can span lines. */
const WRAPPED_PARAMETERS = /(?<=[\w)]) +(?:OF|__P|_ANSI_ARGS_|Z_ARG) ?\((\([^;]{0,2000}\))\)(?=;)/g;

export function withoutMacros(original: string[]): string[] {
  const lines = original.join("\n").replace(WRAPPED_PARAMETERS, "$1").split("\n");
  return lines.map((line, row) => {
    const isDirective = /^\s*#/.test(line) || /\\\s*$/.test(lines[row - 1] ?? "");
    const mayHaveOne = line.length < 300 && /[A-Z_]{2}|s *:/.test(line) && !/\/[/*]|\*\/|"/.test(line);
    return isDirective || !mayHaveOne ? line : withoutMacro(line, lines[row + 1] ?? "");
  });
}

const TEXT = String.raw`"(?:\\.|[^"\\\n])*"|[^()";]`;
const LONG_ARGUMENTS = String.raw` ?\((?:${TEXT}|\((?:${TEXT}|\((?:${TEXT}){0,500}\)){0,500}\)){0,1000}\)`;
const LINE_END = String.raw`[ \t]*(?://.*|/\*.*\*/[ \t]*)?\r?\n`;
const ANNOTATIONS = anyPattern(
  [
    // UFUNCTION(Category = "Door") on lines of its own, but not above a body, or as the type of the function below.
    String.raw`(?<=^[ \t]{0,80})${NAME}${LONG_ARGUMENTS}(?=${LINE_END}(?!\s*[^\s\w}#/[~]|(?!${NAME}\b)\w+ ?\())`,
    // UPROPERTY(EditAnywhere) float Angle;
    String.raw`(?<=^[ \t]{0,80})${NAME}${LONG_ARGUMENTS}(?=[ \t]+[\w:]+(?:<.{0,200}>)?[ \t*&]+\w)`,
    // DECLARE_DELEGATE_OneParam(FOnOpen, class UDoor*, Door);
    String.raw`^DECLARE_\w+${LONG_ARGUMENTS};`,
    // Open UMETA(DisplayName = "Open"),
    String.raw`(?<=^[ \t]{1,80}(?!return\b)\w{1,80}(?:[ \t]*= *[\w <]{1,20})?[ \t]{1,80})${NAME}${LONG_ARGUMENTS}(?=,|\s*\})`,
  ].map((source) => new RegExp(`(?=[A-Z_])${source}`)),
  "gm",
);

/** Blanks the macros that only annotate a declaration. Those above it become comments, so that they count as its docs. */
export function withoutAnnotations(lines: string[]): string[] {
  const text = lines.join("\n");
  const blank = (macro: string, at: number): string => {
    const [lineStart, end] = [text.lastIndexOf("\n", at) + 1, at + macro.length];
    const isInDirective = /\\\s*$/.test(text.slice(Math.max(0, lineStart - 3), lineStart));
    if (isInDirective || macro.includes("*/")) return macro;
    const isAlone = text.slice(lineStart, at).trim() === "" && /^[ \t]*\r?\n/.test(text.slice(end, end + 80));
    return macro.replace(/^.+$/gm, isAlone ? "//" : "");
  };
  return text.replace(ANNOTATIONS, blank).split("\n");
}
