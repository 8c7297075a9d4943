// Gives all packages their next version, and moves the changesets' texts into the one changelog at the root.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

interface Plan {
  changesets: { summary: string }[];
  releases: { name: string; newVersion: string }[];
}

/** In a changeset, these words at the start of a line introduce what users must do. */
const UPGRADE = /^To upgrade:/m;

function changeset(...args: string[]): void {
  execFileSync("changeset", args, { stdio: "inherit" });
}

function readPlan(): Plan {
  const folder = mkdtempSync(join(tmpdir(), "lorepin-version-"));
  try {
    changeset("status", "--output", join(folder, "plan.json"));
    return JSON.parse(readFileSync(join(folder, "plan.json"), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function section(title: string, texts: string[]): string {
  const given = texts.map((text) => text.trim()).filter(Boolean);
  const items = given.map((text) => (text.startsWith("- ") ? text : `- ${text.replace(/\n(?=.)/g, "\n  ")}`));
  return items.length > 0 ? `### ${title}\n\n${items.join("\n")}\n\n` : "";
}

const { changesets, releases } = readPlan();
const version = releases.find(({ name }) => name === "lorepin")?.newVersion;
if (!version) throw new Error("No changeset asks for a release. Write one with `npm run changeset`.");
const parts = changesets.map(({ summary }) => summary.split(UPGRADE));
const [changes, steps] = [parts.map(([change = ""]) => change), parts.flatMap((it) => it.slice(1))];
const entry = `## ${version}\n\n${section("What is new", changes)}${section("To upgrade", steps)}`;
const changelog = readFileSync("CHANGELOG.md", "utf8");
const latest = changelog.search(/^## /m);
changeset("version");
// An install from the git URL gets the root's version, which Changesets does not update.
const root = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync("package.json", `${JSON.stringify({ ...root, version }, null, 2)}\n`);
writeFileSync("CHANGELOG.md", changelog.slice(0, latest) + entry + changelog.slice(latest));
