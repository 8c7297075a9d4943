import { expect, test } from "vitest";
import { fingerprintsOf } from "../src/anchors/fingerprints.ts";
import { languageOf } from "../src/languages/registry.ts";
import { outlineAs } from "../src/outline/code.ts";
import { type CodeSymbol, fullName } from "../src/outline/outline.ts";
import { outlineLines } from "../src/outline/render.ts";
import { outlineSource } from "../src/outline/source.ts";

/** A nested symbol is "lines name". A dash marks one that is not public, and a tilde one that is local. */
const CASES: [path: string, text: string, expected: string[]][] = [
  [
    "store.ts",
    `export const useBasket = create<Basket>()((set) => ({
  lines: [],
  addLine: (line: Line) => {
    set((old) => ({ lines: [...old.lines, line] }));
  },
  empty() {
    set({ lines: [] });
  },
}));
const a = make({ first() {} }), b = make({ second: () => 2 });
`,
    ["3-5 useBasket.addLine", "6-8 useBasket.empty", "10-10 -a.first", "10-10 -b.second"],
  ],
  [
    "hooks.tsx",
    `export function useCart(items) {
  if (items) {
    // Adds up.
    const total = (
      rate: number,
    ) => {
      function round(n) {
        return n;
      }
    };
  }
  const clear = useCallback(() => {
    reset();
  }, []);
  const names = items.map((item) => item.name);
  items.sort = function () {};
  return {
    async save(
      to,
    ) {
      await to();
    },
  };
}
export const Row = memo(function Row() {
  return 1;
});
`,
    [
      "3-10 ~useCart.total",
      "7-9 ~useCart.total.round",
      "12-14 ~useCart.clear",
      "16-16 -useCart.sort",
      "18-22 -useCart.save",
    ],
  ],
  [
    "options.js",
    "export default defineComponent({\n  data: () => ({}),\n  methods: {\n    open() {\n      go();\n    },\n  },\n});\n",
    ["1-8 default", "2-2 default.data", "4-6 default.open"],
  ],
  ["http.js", "export default isSupported && function send(config) {\n  go();\n};\n", ["1-3 send"]],
  ["xhr.js", "export default isSupported && function (config) {\n  go();\n};\n", ["1-3 default"]],
  ["common.js", "module.exports = {\n  open() {},\n};\n", ["2-2 open"]],
  [
    "cart.ts",
    "export class Cart {\n  get total() {\n    return 1;\n  }\n  set total(n) {\n    go(n);\n  }\n}\n",
    ["5-7 Cart.total.setter"],
  ],
  ["a.test.js", 'it("adds", () => {\n  function helper() {}\n});\n', []],
  [
    "a.py",
    `def retry(times):
    """Like this:

    def example(): ...
    """
    for _ in times:
        @wraps(times)
        async def wrapper():
            class Result:
                def get(self):
                    return 1

class Cart:
    @property
    def total(self):
        return 1

    @total.setter
    def total(self, n):
        pass

def test_retry():
    def fails(): ...
`,
    [
      "7-11 ~retry.wrapper",
      "9-11 ~retry.wrapper.Result",
      "10-11 -retry.wrapper.Result.get",
      "18-20 Cart.total.setter",
    ],
  ],
  [
    "a.go",
    "package a\nvar top = func() {}\nfunc (s *S) Run() {\n\tvisit := func(n int) {\n\t\tgo func() {}()\n\t}\n}\n",
    ["4-6 ~S.Run.visit"],
  ],
  [
    "label.go",
    "package a\nfunc Run() {\n\tgo1()\n\tpick := func() {\n\touter:\n\t\tfor {\n\t\t}\n\t}\n\tlast := func() {}\n\tgo2()\n}\n",
    ["4-8 ~Run.pick", "9-9 ~Run.last"],
  ],
  ["a.rs", "fn run() {\n    /// Docs.\n    fn inner(a: u8) {\n        go();\n    }\n}\n", ["2-5 ~run.inner"]],
  [
    "A.cs",
    `public class A
{
    public int Size
    {
        get => size;
        set => size = value;
    }
    public int Plain { get; set; }
    void Run()
    {
        static int Twice(int n) => n * 2;
    }
    void Walk()
    {
        void Visit(Node node)
        {
            Go(node);
        }
    }
}
`,
    ["6-6 A.Size.setter", "11-11 ~A.Run.Twice", "15-18 ~A.Walk.Visit"],
  ],
];

const label = (it: CodeSymbol): string =>
  `${it.docStart ?? it.start}-${it.end} ${it.isLocal ? "~" : it.isPublic ? "" : "-"}${fullName(it)}`;
const printOf = async (path: string, text: string, name: string) =>
  (await fingerprintsOf(path, text, [name])).get(name)?.print;

test.each(CASES)("%s has its nested symbols, each with a fingerprint", async (path, text, expected) => {
  const outlines = [
    await outlineSource(path, text),
    await outlineSource(path, text.replaceAll("\n", "\r\n")),
    await outlineAs({ ...languageOf(path), blankableHeader: undefined }, path, text),
  ];
  for (const { symbols } of outlines)
    expect(symbols.filter((it) => it.isNested).map(label)).toEqual(expected);
  const names = [...new Set(outlines[0].symbols.map(fullName))];
  expect([...(await fingerprintsOf(path, text, names)).keys()]).toEqual(names);
});

test("a setter's fingerprint is its own, and the property's covers both accessors", async () => {
  const text = "class A {\n  get x() { return 1; }\n  set x(n) { go(2); }\n}\n";
  const changes = async (name: string, from: string) =>
    (await printOf("a.js", text, name)) !== (await printOf("a.js", text.replace(from, "3"), name));
  expect([await changes("A.x.setter", "1"), await changes("A.x.setter", "2")]).toEqual([false, true]);
  expect([await changes("A.x", "1"), await changes("A.x", "2")]).toEqual([true, true]);
});

test("a nested symbol does not count in the fingerprint of another of its name", async () => {
  const own = "a.b = function () {};\n";
  expect(await printOf("a.js", `function a() {\n  function b() {}\n}\n${own}`, "a.b")).toBe(
    await printOf("a.js", own, "a.b"),
  );
});

test("a dense outline drops nested symbols before it drops parameters", async () => {
  const text = Array.from(
    { length: 20 },
    (_, n) => `export function open${n}(path) {\n  function helper(first, second) {}\n}\n`,
  ).join("");
  expect(outlineLines(await outlineSource("a.js", text), text.length).slice(0, 3)).toEqual([
    "Symbols (20 minor ones left out):",
    "1-3 open0(path)",
    "4-6 open1(path)",
  ]);
});
