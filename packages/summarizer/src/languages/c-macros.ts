// Removes the macros that would confuse the C++ grammar, since no preprocessor runs. Names in capitals count as macros.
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
