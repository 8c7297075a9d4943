import { expect, test } from "vitest";
import { importCircles } from "./import-circles.ts";

const circlesIn = (files: Record<string, string>) =>
  importCircles(new Map(Object.entries(files).map(([path, text]) => [`packages/${path}`, text])));

test.each([
  [
    "files",
    { "a/src/x.ts": 'import { y } from "./y.ts";', "a/src/y.ts": 'import type {\n  X,\n} from "./x.ts";' },
  ],
  [
    "files, one of them on demand",
    { "a/src/x.ts": 'await import("./y.ts");', "a/src/y.ts": 'export { x } from "./x.ts";' },
  ],
  [
    "files, one of them imported for its side effects",
    { "a/src/x.ts": 'import "./y.ts";', "a/src/y.ts": 'export { x } from "./x.ts";' },
  ],
  [
    "files, one of them in a dynamic import that is wrapped over lines",
    { "a/src/x.ts": 'await import(\n  "./y.ts"\n);', "a/src/y.ts": 'export { x } from "./x.ts";' },
  ],
  [
    "folders, though no files do",
    {
      "a/src/p/x.ts": 'import { y } from "../q/y.ts";',
      "a/src/q/y.ts": "",
      "a/src/q/z.ts": 'import { w } from "../p/w.ts";',
      "a/src/p/w.ts": "",
    },
  ],
  [
    "packages",
    {
      "a/src/index.ts": "",
      "a/src/x.ts": 'import { b } from "@lorepin/b/internal";',
      "b/src/index.ts": 'export { a } from "@lorepin/a";',
    },
  ],
])("the check finds a circle of %s", (_what, files) => {
  expect(circlesIn(files)).toHaveLength(1);
});

test("imports that all point one way are no circle", () => {
  const files = {
    "a/src/index.ts": 'export { x } from "./p/x.ts";',
    "a/src/p/x.ts": 'import { y } from "../y.ts";',
    "a/src/y.ts": "",
  };
  expect(circlesIn(files)).toEqual([]);
});
