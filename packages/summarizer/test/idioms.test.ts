// Idioms that a naive walk of the syntax tree would outline wrongly.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { languageOf } from "../src/languages/registry.ts";
import { outlineAs } from "../src/outline/code.ts";
import { fullName } from "../src/outline/outline.ts";
import { outlineSource } from "../src/outline/source.ts";
import { SAMPLES } from "./samples.ts";

/** Expected names start with a dash if the symbol is not public. */
const IDIOMS = [
  [
    "Door.h",
    'DECLARE_DELEGATE_OneParam(FOnOpen, class UDoor*, Door);\nUENUM()\nenum class EState {\n\tOpen UMETA(DisplayName = "Open"),\n};\nUCLASS(meta = (Name = "A (b"))\nclass GAME_API UDoor : public UActor\n{\n\tGENERATED_BODY()\npublic:\n\tUFUNCTION(Category="Door",\n\t\tmeta = (Keywords = "a;b"))\n\tvoid Open(float Speed);\n\tUPROPERTY(Category="Door") // Degrees.\n\tfloat Angle = 0;\n\tUFUNCTION() void Shut();\n};\n',
    "EState UDoor UDoor.Open UDoor.Shut",
  ],
  ["a.h", "class A {\n  void a(int b c d);\n\npublic:\n  void b();\n  void c();\n};\n", "A -A.a A.b A.c"],
  ["a.kt", "@A(b)\n@C\nclass D\n\n@A(b) @C\nprivate class E\n\n@F\nclass G\n", "D -E G"],
  ["App.swift", "struct App {\n  func run() {}\n  private func stop() {}\n}\n", "App App.run -App.stop"],
  ["a.vue", '<script lang="tsx">\nconst a = () => <p>{b}</p>;\nexport function c() {}\n</script>\n', "-a c"],
  [
    "a.h",
    "class API Client {\n  Q_OBJECT\n public:\n  void get() LIB_NOEXCEPT;\n public slots:\n  LIB_INLINE int size();\n};\n",
    "Client Client.get Client.size",
  ],
  [
    "a.h",
    "BEGIN_DECLS\nAPI(int) api_close(int fd);\nXMLAPI(void *)\nXML_Open(int a);\nZEXTERN int ZEXPORT deflate OF((int level,\n  int more));\nBOOL WINAPI Run(void);\n",
    "api_close XML_Open deflate Run",
  ],
  [
    "a.cc",
    "namespace {\nint helper() { return 1; }\n}\nTEST(Cart, Adds) {}\nTEST(Cart, Drops) {}\n",
    "-helper -Cart, Adds -Cart, Drops",
  ],
  [
    "a.js",
    "var app = exports = module.exports = {};\napp.set =\napp.header = function () {};\n",
    "app app.set app.header",
  ],
  [
    "a.js",
    "function a() {}\nfunction b() {}\nfunction c() {}\nexports = module.exports = Object.assign(a, { b });\n",
    "a b -c default",
  ],
  [
    "a.jsx",
    "const map = 1;\nconst Button = () => null;\nexport default connect(map)(memo(Button));\n",
    "-map Button",
  ],
  ["a.ts", "function a() {}\nexport { a as b };\nexport default async function* () {}\n", "a default"],
  ["a.js", ";(function () {\n  function debounce() {\n    wait();\n  }\n}.call(this));\n", "-debounce"],
  ["a.js", "var A; (function (A) {\n  function inside() {}\n})(A);\n", "-A -inside"],
  [
    "a.js",
    "// @flow\nexport const fs = {\n  move(path: string, to: Options = {}): Promise<void> {},\n};\n",
    "fs fs.move",
  ],
  [
    "a.ts",
    "export const ignore = `\n/*\n!/src\n`;\nexport function kept() {}\nconst css = `\n/* x */\n`;\n",
    "ignore kept -css",
  ],
  ["a.ts", "export const x = 1; /* off:\n// old\nexport function invented() {}\n// */\n", "x"],
  ["a.ts", "namespace A { // see foo() {\n  export const b = 1;\n}\n", "-A A.b"],
  [
    "a.ts",
    "export function gen() {\n  const a = 1 +;\n  return `\n\nexport function invented() {}\n`;\n}\n",
    "gen",
  ],
  ["a.py", 'class A:\n    def b(self):\n        text = \\\n"x"\n        local = 1\n', "A A.b"],
  [
    "Rakefile",
    "module A\n  class_methods do\n    def b; end\n  end\n  alias c b\n  def d; end\n  private :d\n  P = Struct.new(:x) do\n    def e; end\n  end\n  private\n  attr_reader :f\nend\n",
    "A A.b A.c -A.d A.P A.P.e -A.f",
  ],
  [
    "A.cs",
    "internal class A {\n  public const int Limit = 1;\n  int size;\n  public event Action Changed;\n  public int this[int i] => 1;\n}\n",
    "-A A.Limit A.Changed A.this[]",
  ],
];

test.each(IDIOMS)("%s: %j", async (path, text, expected) => {
  const { symbols } = await outlineSource(path, text);
  expect(symbols.map((symbol) => (symbol.isPublic ? "" : "-") + fullName(symbol)).join(" ")).toBe(expected);
});

test("blanking changes no outline, of the samples or of this package's own source", async () => {
  const folder = join(import.meta.dirname, "..");
  const own = ["src", "test"]
    .flatMap((it) => readdirSync(join(folder, it), { recursive: true }).map((name) => join(folder, it, name)))
    .filter((path) => path.endsWith(".ts"))
    .map((path) => ({ path, text: readFileSync(path, "utf8") }));
  for (const { path, text } of [...SAMPLES, ...IDIOMS.map(([path, text]) => ({ path, text })), ...own]) {
    const language = languageOf(path, text);
    if (!language) continue;
    const [blanked, whole] = [
      await outlineAs(language, path, text),
      await outlineAs({ ...language, blankableHeader: undefined }, path, text),
    ];
    expect([blanked.symbols, blanked.purpose, blanked.reexports], path).toEqual([
      whole.symbols,
      whole.purpose,
      whole.reexports,
    ]);
  }
});

test("a label or a trailing comment is no purpose", async () => {
  expect((await outlineSource("a.js", '// external dependencies\nimport a from "a";\n')).purpose).toBeNull();
  expect(
    (await outlineSource("deps.rb", "module A #:nodoc:\n  module Deps #:nodoc:\n  end\nend\n")).purpose,
  ).toBeNull();
});

test("no secret gets into an outline through a signature or a key", async () => {
  const { value } = SECRETS["a GitHub token"];
  const outlines = [
    await outlineSource(
      "a.ts",
      `function a(o = { token: "${value}" }, b = \`${value}\`) {}\nexport const c = { "${value}": () => { function d() {} } };`,
    ),
    await outlineSource(
      "a.py",
      `def a(key=b'${value}', url=getenv("DB", "postgres://app:swordfish@db/x")): ...`,
    ),
  ];
  expect(JSON.stringify(outlines)).not.toMatch(new RegExp(`${value.slice(0, 20)}|swordfish`));
  expect((await outlineSource("a.rs", "fn a(b: &'a str, c: Cow<'a, str>) {}")).symbols[0].signature).toBe(
    "(b: &'a str, c: Cow<'a, str>)",
  );
});
