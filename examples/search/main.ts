// node search/main.ts <repository> <query>
import {
  describe,
  locate,
  Relations,
  readSource,
  renderDescription,
  searchCode,
  withCodeMap,
} from "@lorepin/summarizer";

const [folder = ".", query = ""] = process.argv.slice(2);
const location = locate(folder);
if (!location) throw new Error(`${folder} is not in a git repository.`);

await withCodeMap(location, { env: process.env }, async (map) => {
  const hits = searchCode(map, query, { limit: 5 });
  for (const { path, matches } of hits) console.log(`${path}:${matches[0]?.line ?? 1}`);
  const best = hits[0] && readSource(map.root, hits[0].path);
  if (typeof best === "object")
    console.log(renderDescription(describe(best, await map.outline(best), new Relations(map))));
});
