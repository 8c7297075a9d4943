// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintsOf } from "../src/anchors/fingerprints.ts";

const fingerprintOf = async (path: string, text: string, name: string) =>
  (await fingerprintsOf(path, text, [name])).get(name)?.print;

/** Each case has a symbol, a reformatted copy of it, and real changes that are easy to mistake for formatting. */
const CASES = [
  {
    path: "a.tsx",
    name: "f",
    was: "function f(a: 'x' | 'y') { if (a) return {'k': 1.50, b: x => (a + 1) * 2}; return <p>Hi there, you</p> }",
    same: [
      '/** Docs. */\r\nexport function f(\r\n  a:\r\n    | "x"\r\n    | "y",\r\n) {\r\n  // Why.\r\n  if (a) {\r\n    return { k: 1.5, b: (x) => ((a + 1) * 2), };\r\n  }\r\n  return (\r\n    <p>\r\n      Hi there,{" "}\r\n      you\r\n    </p>\r\n  );\r\n}',
    ],
    edits: [
      ["(a + 1) * 2", "a + 1 * 2"],
      ["'x'", "'x '"],
      ["function", "async function"],
      ["x => (a + 1) * 2", "x => { (a + 1) * 2 }"],
      ["return {", "return\n{"],
    ],
  },
  {
    path: "a.js",
    name: "b",
    was: "const a = 1, b = `x ${y} //z`;",
    same: ["const a = 2;\nexport const b = `x ${ y } //z`"],
    edits: [
      ["//z", "//w"],
      ["x $", "x  $"],
      ["const", "let"],
    ],
  },
  {
    path: "b.js",
    name: "f",
    was: "function f(r) { const [, x] = r.split(/,/); return `${x},${x}` }",
    same: ["function f(r) {\n  const [, x,] = r.split(/,/);\n  return `${x},${x}`;\n}"],
    edits: [
      ["[, x]", "[x]"],
      ["/,/", "/;/"],
      ["},$", "}$"],
      ["},$", "};$"],
    ],
  },
  {
    path: "b.py",
    name: "f",
    was: "def f(x: A['b'] | None = None):\n  return x[1,]\n",
    same: ['def f(\n  x: (\n    A["b"]\n    | None\n  ) = None,\n):\n  return x[1,]\n'],
    edits: [
      ["[1,]", "[1]"],
      ["| None", "| int"],
    ],
  },
  {
    path: "b.go",
    name: "B",
    was: "package a\nconst (\n  A = iota\n  B\n)\n",
    same: ["package a\nconst (\n\tA = iota // First.\n\tB\n\tC\n)\n"],
    edits: [["  B", "  Z\n  B"]],
  },
  {
    path: "b.c",
    name: "S",
    was: '#define S "a b" + 1\n',
    same: ['#define  S  "a b"+1\n'],
    edits: [["a b", "a  b"]],
  },
  {
    path: "b.rs",
    name: "f",
    was: 'fn f() -> &str { ", " }',
    same: ['fn f() -> &str {\n  ", "\n}'],
    edits: [['", "', '","']],
  },
  {
    path: "c.py",
    name: "f",
    was: "def f(x: L['a,b']): pass",
    same: ['def f(x: (L["a,b"])): pass'],
    edits: [["a,b", "a b"]],
  },
  {
    path: "Dockerfile",
    name: "",
    was: "RUN rm -rf /tmp/x 'a b'\n",
    same: ['RUN  rm -rf \\\n  /tmp/x "a b"\n'],
    edits: [
      ["/tmp", "/ tmp"],
      ["a b", "a  b"],
    ],
  },
  {
    path: "a.py",
    name: "A.f",
    was: "class A:\n  @cache\n  def f(s, a):\n    '\u0027\u0027Docs\n    more.'\u0027\u0027\n    if a:\n      g('x', (1,))\n    h()\n    return a, 1\n",
    same: [
      'class A:\n    x = 1\n\n    @cache\n    def f(\n        s,\n        a,\n    ):\n        """Docs\n        more."""\n        if (a):  # Why.\n            g("x", (1,))\n        h()\n        return (a, 1)\n',
    ],
    edits: [
      ["    h()", "      h()"],
      ["(1,)", "(1)"],
      ["  @cache\n", ""],
      ["'x'", "b'x'"],
    ],
  },
  {
    path: "a.go",
    name: "T.F",
    was: 'package a\nfunc (t *T) F(a int) string { if a>1 { return "a b" }; return g(a,1) }',
    same: [
      'package b\n\n// F does.\nfunc (t *T) F(\n\ta int,\n) string {\n\tif a > 1 {\n\t\treturn "a b"\n\t}\n\treturn g(a, 1)\n}\n',
    ],
    edits: [
      ["*T", "T"],
      ["a b", "a  b"],
    ],
  },
  {
    path: "a.rs",
    name: "f",
    was: "#[inline]\nfn f(a: u8) -> u8 { if a > 1 { return 0 } match a { 0 => 1, _ => g(a) } }",
    same: [
      "/// Docs.\n#[inline]\npub(crate) fn f(\n    a: u8,\n) -> u8 {\n    if a > 1 {\n        return 0;\n    }\n    match a {\n        0 => 1,\n        _ => {\n            g(a)\n        }\n    }\n}",
    ],
    edits: [
      ["g(a) } }", "g(a) }; }"],
      ["#[inline]\n", ""],
    ],
  },
  {
    path: "A.java",
    name: "A.f",
    was: 'class A { int f(int a) { return a; } int f(String s) { return g("a b"); } }',
    same: [
      'class A {\n  int f(String s) {\n    return g("a b");\n  }\n\n  void h() {}\n\n  int f(int a) {\n    return a;\n  }\n}',
    ],
    edits: [
      ["a b", "ab"],
      ["return a;", "return -a;"],
    ],
  },
  {
    path: "a.c",
    name: "f",
    was: "int f(char *p) {\n#ifdef A\n  for (;p;) g();\n#else\n  h(1);\n#endif\n}\n",
    same: ["int\nf(char* p)\n{\n#ifdef A\n\tfor (; p;) {\n\t\tg();\n\t}\n#else\n\th( 1 );\n#endif\n}\n"],
    edits: [
      ["h(1)", "h(2)"],
      ["(;p;)", "(p;;)"],
    ],
  },
  {
    path: "a.rb",
    name: "A.f",
    was: "class A\n  def f(a)\n    g('x', 'a#{b}')\n  end\nend\n",
    same: ["class A\n\n  def f( a )\n    g(\n      \"x\",\n      'a#{b}',\n    )\n  end\nend\n"],
    edits: [["'a#{b}'", '"a#{b}"']],
  },
  {
    path: "a.md",
    name: "Use",
    was: "# A\n\n## Use\n\nRun it once.\n\n## B\n",
    same: ["# Z\n\n## Use\nRun it\nonce.\n"],
    edits: [["once", "twice"]],
  },
  {
    path: "a.json",
    name: "",
    was: '{"a":[1,2],"b":"x y"}',
    same: ['{\n  "a": [1, 2],\n  "b": "x y",\n}\n'],
    edits: [
      ["x y", "x  y"],
      ["1,2", "12"],
    ],
  },
  {
    path: "a.yml",
    name: "",
    was: "a:\n  b: 'x'\nc: 1\n",
    same: ['a:\n    b: "x"\n\nc:   1\n'],
    edits: [["c: 1", "  c: 1"]],
  },
];

test.each(CASES)(
  "$path: formatting leaves a fingerprint as it is, and a change does not",
  async ({ path, name, was, same, edits }) => {
    const fingerprint = await fingerprintOf(path, was, name);
    expect(fingerprint).toBeDefined();
    for (const text of same) expect(await fingerprintOf(path, text, name)).toBe(fingerprint);
    for (const [from, to] of edits)
      expect(await fingerprintOf(path, was.replace(from, to), name), to).not.toBe(fingerprint);
  },
);

test("fingerprints are what teams have committed: a release that changes one makes their notes stale", async () => {
  const fingerprints = await Promise.all(CASES.map(({ path, was, name }) => fingerprintOf(path, was, name)));
  expect(fingerprints).toMatchInlineSnapshot(`
    [
      "c84093262e34467a",
      "46f427dbaa462b05",
      "a502b2c68c253325",
      "f897e3ad4527ee46",
      "984722778f30df6b",
      "411613ba81155462",
      "dd1e50f6da055cfb",
      "a7926082bb60516f",
      "8a5d5af470eb5a36",
      "8a185b304a4989ef",
      "56f40c9c7c1e7985",
      "3128b726a487c74d",
      "af35f357f63a7093",
      "6af09a4bcf7f8de0",
      "cb301287d9489997",
      "1c8eb779a43a34a9",
      "6871bbb040e75618",
      "44db3573e438349e",
    ]
  `);
});

test("a caller's deadline ends the work, and is no fingerprint", async () => {
  expect(await fingerprintsOf("a.js", "const a = [1, 2];", ["a"], Date.now() - 1)).toBeUndefined();
});

test("a symbol has the same fingerprint in a file of any length, whatever stands around it", async () => {
  const own =
    "/**\n * Docs.\n */\nexport class Own {\n  run(a) {\n    return `\n    // not a comment\n    ${a}`;\n  }\n}\n";
  const fingerprint = await fingerprintOf("a.ts", own, "Own");
  const others = fc.array(fc.nat(), { maxLength: 200, size: "max" });
  const text = (numbers: number[]) =>
    numbers.map((n) => `// Step.\nfunction f${n}() {\n  g(${n});\n  return ${n};\n}\n`).join("");
  await fc.assert(
    fc.asyncProperty(others, others, async (before, after) => {
      expect(await fingerprintOf("b/c.ts", text(before) + own + text(after), "Own")).toBe(fingerprint);
    }),
    { seed: 5, numRuns: 20 },
  );
});
