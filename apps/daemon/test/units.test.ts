import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { MANAGERS, managerOn } from "../src/units.ts";

const READ_XML = `import json, sys, xml.etree.ElementTree as tree
print(json.dumps({it.tag.split("}")[1]: it.text for it in tree.parse(sys.argv[1]).iter()}))`;

test("Windows gets a scheduled task of the user's own, whose file keeps awkward paths and holds no secret", () => {
  using box = new Sandbox();
  const { text, encoding } = MANAGERS[managerOn("win32")];
  const program = { node: "C:\\Program Files\\node.exe", cli: "C:\\Users\\Zoë & O'Brien\\lorepin.cjs" };
  const xml = text(program, { USERDOMAIN: "PC", USERNAME: "Zoë", ANTHROPIC_API_KEY: "hush-hush" });
  const file = box.write("task.xml", Buffer.from(`\ufeff${xml}`, encoding));
  expect(JSON.parse(box.run("python3", ["-c", READ_XML, file]).stdout)).toMatchObject({
    UserId: "PC\\Zoë",
    Arguments: `--headless "${program.node}" "${program.cli}" "daemon" "run" "--quiet"`,
    ExecutionTimeLimit: "PT0S",
  });
  expect(xml).not.toContain("hush-hush");
});
