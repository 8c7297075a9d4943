import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { Relations } from "../src/graph/relations.ts";
import { inMap } from "./helpers.ts";

/** In each, the first file is imported by those called `yes`, in any case, and by no other. */
const PROJECTS = {
  "Vue, Svelte and Astro": {
    "src/lib/Row.vue": "<template><p /></template>",
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } } }',
    "svelte.config.js": "export default {};",
    "src/yes1.vue": '<script setup>\nimport Row from "@/lib/Row.vue";\n</script>',
    "src/yes2.svelte": '<script>\n  import Row from "$lib/Row.vue";\n</script>',
    "src/yes3.astro": '---\nimport Row from "./lib/Row.vue";\n---\n<Row />',
    "src/yes4.js": 'import Row from "./lib/Row";',
    "src/yes5.vue": '<script src="./lib/Row.vue"></script>',
    "src/yes6.ts": 'import raw from "./lib/Row.vue?raw";',
    "src/no.vue": '<template>import Row from "./lib/Row.vue"</template>',
  },
  "JavaScript, by the other Unicode form of a name": {
    "na\u00efve.js": "",
    "yes.js": 'import "./nai\u0308ve.js";',
  },
  Kotlin: {
    "tax/Rate.kt": "package shop.tax\nclass Rate\nfun round() {}",
    "tax/Yes1.kt": "package shop.tax\nval a = round()",
    "Yes2.kt": "package shop\nimport shop.tax.round",
    "Yes3.java": "package shop;\nimport shop.tax.Rate;\nclass Yes3 {}",
    "tax/No1.kt": "package shop.tax\n// Rate is not used.\nclass Other",
    "No2.kt": "package shop\nval b = Rate()",
  },
  "Java, from Kotlin": {
    "tax/Rate.java": "package shop.tax;\npublic class Rate {}",
    "Yes.kt": "package shop\nimport shop.tax.*\nval a = Rate()",
  },
  Swift: {
    "Sources/Rate.swift": "struct Rate {}\nextension String {}",
    "Sources/Yes.swift": "extension Rate {}",
    "Sources/No.swift": '// Rate\nlet a: String = "Rate"',
  },
  Dart: {
    "tax/lib/src/rate.dart": "class Rate {}",
    "tax/pubspec.yaml": "name: shop_tax\n",
    "tax/lib/yes1.dart": "export 'src/rate.dart';",
    "app/yes2.dart": "import 'package:shop_tax/src/rate.dart';",
    "app/no.dart": "import 'package:other/src/rate.dart';",
  },
  "a notebook": {
    "tax.py": "rate = 1",
    "yes.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source: ["import tax"] }] }, null, 1),
    "no.ipynb": JSON.stringify({ cells: [{ cell_type: "markdown", source: ["import tax"] }] }, null, 1),
  },
  TypeScript: {
    "packages/tax/src/index.ts": "export const rate = 1;",
    "packages/tax/package.json":
      '{ "name": "@shop/tax", "exports": { ".": { "import": "./dist/index.js" } } }',
    "packages/tax/src/yes.ts": 'import { rate } from "./index.js";',
    "packages/tax/test/yes.ts": 'export * from "../src";',
    "app/yes1.ts": 'import "@shop/tax";',
    "app/tsconfig.json": '{ /* ours */ "compilerOptions": { "paths": { "~/*": ["../packages/*"] }, } }',
    "app/yes2.ts": 'const tax = require("~/tax/src");',
    "no.ts": 'import "~/tax/src"; // import "@shop/tax"',
  },
  Python: {
    "src/shop/json.py": "x = 1",
    "src/shop/__init__.py": "",
    "src/shop/yes1.py": "from . import json",
    "src/shop/sub/yes2.py": "from ..json import x",
    "tests/yes3.py": "import shop.json as it",
    "src/shop/no.py": "import json",
  },
  Go: {
    "tax/rate.go": "package tax\nfunc Rate() {}",
    "go.mod": "module example.com/shop\n",
    "tax/yes.go": "package tax\nfunc Other() { Rate() }",
    "tax/no.go": "package tax\n// Rate is not used.\nfunc Third() { x.Rate() }",
    "yes.go": 'package main\nimport t "example.com/shop/tax"\nvar a = t.Rate',
    "no.go": 'package main\nimport "example.com/shop/tax"\nvar b = tax.Other',
  },
  Rust: {
    "src/tax/rate.rs": "pub struct Rate;",
    "src/tax/yes1.rs": "use super::rate::Rate;",
    "src/yes2.rs": "use crate::{no, tax::rate::{Rate}};",
    "src/no.rs": "use std::rate;",
  },
  Java: {
    "src/com/shop/Tax.java": "package com.shop;\npublic class Tax {}",
    "src/com/shop/Yes1.java": "package com.shop;\nclass Yes1 { Tax tax; }",
    "src/com/app/Yes2.java": "package com.app;\nimport static com.shop.Tax.rate;\nclass Yes2 {}",
    "src/com/app/No.java": "package com.app;\nimport com.shop.*;\nclass No {}",
  },
  "C#": {
    "Tax.cs": "namespace Shop;\npublic class Tax {}",
    "Yes1.cs": "using Shop;\nnamespace App;\nclass Yes1 { Tax tax; }",
    "Yes2.cs": "namespace Shop.Orders;\nclass Yes2 { Tax tax; }",
    "No.cs": "namespace App;\nclass No { Tax tax; }",
  },
  PHP: {
    "src/Tax.php": "<?php\nnamespace Shop;\nclass Tax {}",
    "yes1.php": "<?php\nuse Shop\\Tax;",
    "yes2.php": "<?php\nrequire __DIR__ . '/src/Tax.php';",
    "no.php": "<?php\nuse Other\\Tax;",
  },
  C: {
    "include/shop/tax.h": "int rate;",
    "src/yes.c": "#include <shop/tax.h>\n",
    "src/no.c": "#include <other/tax.h>\n",
  },
  Ruby: {
    "lib/shop/tax.rb": "",
    "lib/yes1.rb": 'require_relative "shop/tax"',
    "yes2.rb": 'require "shop/tax"',
    "no.rb": 'require "tax"',
  },
  shell: { "bin/lib.sh": "", "bin/yes.sh": '. "$DIR/lib.sh"\n', "no.md": "[Not an import](bin/lib.sh)" },
  Markdown: {
    "docs/my café.md": "",
    "yes1.md": "[a](docs/my%20caf%C3%A9.md#top)",
    "docs/yes2.md": "[a](</docs/my café.md>)",
  },
};

test.each(Object.entries(PROJECTS))("finds importers in %s", async (_name, files) => {
  using box = new Sandbox();
  const [target, ...others] = Object.keys(files);
  const importers = await inMap(box.repo("shop", files), (map) => new Relations(map).importersOf(target));
  expect(importers.sort()).toEqual(others.filter((path) => /yes/i.test(path)).sort());
});

test("companions and risk follow a rename, and pass over bulk commits and old ones", async () => {
  using box = new Sandbox();
  const users = Object.fromEntries([1, 2, 3].map((n) => [`use${n}.js`, 'import "./total.js";']));
  const repo = box.repo("shop", users);
  const body = "export const total = 1;\n".repeat(20);
  const change = (n: number, ...paths: string[]) =>
    Object.fromEntries(paths.map((path) => [path, `${body}// ${path} ${n}\n`]));
  repo
    .with({ GIT_AUTHOR_DATE: "2020-01-01T00:00:00Z" })
    .commit("Long ago", change(0, "sum.js", "once.js", "gone.js"));
  for (const n of [1, 2]) repo.commit("Together", change(n, "sum.js", "sum.test.js", "gone.js"));
  repo.git("mv", "sum.js", "total.js");
  repo.git("rm", "gone.js");
  repo.commit("Rename", change(3, "total.js"));
  repo.commit(
    "Reformat",
    change(4, "total.js", "once.js", ...Array.from({ length: 40 }, (_, n) => `bulk${n}.js`)),
  );
  await inMap(repo, (map) => {
    const relations = new Relations(map);
    expect(relations.coChangesOf("total.js")).toEqual([{ path: "sum.test.js", together: 2, outOf: 4 }]);
    expect(relations.riskOf("total.js", [])).toEqual({
      level: "medium",
      reasons: ["3 importers", "3 commits in 90 days"],
    });
    expect(relations.riskOf("total.js", ["runs commands"]).level).toBe("high");
    expect(relations.riskOf("once.js", [])).toEqual({ level: "low", reasons: ["0 importers"] });
  });
});
