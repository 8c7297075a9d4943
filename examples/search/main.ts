// node search/main.ts <the root of a repository> <query>
import { openLorepin } from "@lorepin/sdk";

const [cwd = ".", query = ""] = process.argv.slice(2);
const lorepin = await openLorepin({ cwd });

const { data: hits } = await lorepin.run("search", { query, limit: 5 });
for (const { path, matches } of hits) console.log(`${path}:${matches[0]?.line ?? 1}`);

if (hits[0]) {
  const { text } = await lorepin.run("outline", { file: hits[0].path });
  console.log(text);
} else console.log("Nothing matches.");
