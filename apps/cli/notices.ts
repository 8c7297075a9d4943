// The licences of what the package carries inside its bundles and assets.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const packageOf = (file: string): string | undefined =>
  file.replaceAll("\\", "/").match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/)?.[0];

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder, { withFileTypes: true }).filter(
    (it) => it.isFile() && /^(?:licen[cs]e|notice|third.?party)/i.test(it.name),
  );
  return [`${name} ${version} (${license})`, ...texts.map((it) => read(it.name))].join("\n\n");
}

/** For the packages that the files are from. */
export function noticesFor(files: string[]): string {
  const notices = [...new Set(files.flatMap((file) => packageOf(file) ?? []))].map(noticeOf);
  const grammars = readFileSync(join(import.meta.dirname, "grammar-notices.txt"), "utf8").trim();
  return `${[...[...new Set(notices)].sort(), grammars].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
