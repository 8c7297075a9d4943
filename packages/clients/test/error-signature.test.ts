import { expect, test } from "vitest";
import { errorSignature } from "../src/commands/error-signature.ts";

/** Each tool's output, for an error and for a number that differs from run to run. */
const TOOLS = {
  "go test": (error, n) =>
    `--- FAIL: TestTax (0.0${n}s)\n    tax_test.go:${n}: ${error}\nFAIL\nFAIL\texample.com/shop\t0.00${n}s\nFAIL`,
  "go build": (error, n) =>
    `# example.com/shop\n./tax.go:${n}:3: ${error}\nFAIL\texample.com/shop [build failed]`,
  "cargo test": (error, n) =>
    `test ${error} ... FAILED\n\nthread '${error}' panicked at src/main.rs:${n}:9:\nassertion \`left == right\` failed\n  left: ${n}\n right: 2\n\nerror: test failed, to rerun pass \`--bin shop\``,
  "cargo build": (error, n) =>
    `error[E0308]: mismatched types\n --> src/main.rs:${n}:13\n  |\n${n} | f(true);\n  | - ^^^^ expected \`${error}\`, found \`bool\`\n\nerror: could not compile`,
  "pytest, collecting": (error, n) =>
    `ImportError while importing test module '/home/u${n}/shop/test_a.py'.\ntest_a.py:${n}: in <module>\nE   ModuleNotFoundError: No module named '${error}'\n!!! Interrupted: 1 error during collection !!!\n1 error in 0.${n}s`,
  pytest: (error, n) =>
    `E       assert ${n} == 2\n\ntest_a.py:${n}: AssertionError\nFAILED test_a.py::test_${error} - assert ${n} == 2\n1 failed in 0.${n}s`,
  vitest: (error, n) =>
    ` FAIL  a.test.js > rounds\nTypeError: ${error} is not a function\n ❯ a.test.js:${n}:5\n Tests  1 failed (1)`,
  tsc: (error, n) => `src/a.ts(${n},7): error TS2304: Cannot find name '${error}'.`,
  node: (error, n) =>
    `node:internal/modules/cjs/loader:${n}\n  throw err;\n\nError: Cannot find module '/srv/${n}/shop/${error}.js'\nNode.js v24.${n}.0`,
  shell: (error, n) => `bash: line ${n}: ${error}: command not found`,
};

test.each(Object.entries(TOOLS))(
  "%s: an error is known again, and another is not taken for it",
  (_tool, output) => {
    const known = errorSignature(output("rounding", 1));
    expect(known).toContain(errorSignature(output("rounding", 7))[0]);
    expect(known).not.toContain(errorSignature(output("login", 1))[0]);
  },
);

test("output that does not say what went wrong has no signature", () => {
  const outputs = [
    "",
    "1 failed",
    "ELIFECYCLE Command failed with exit code 1.",
    "a\nb\nc",
    "error: could not compile `shop`",
  ];
  expect(outputs.flatMap(errorSignature)).toEqual([]);
});
