// Fails if files, or folders, import each other in a circle. Imports of types and dynamic imports count too.
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";

type Graph = Map<string, Map<string, string>>;

const IMPORT =
  /(?:^\} from |^(?:import|export) .*from |^import |\b(?:import|require)\(\s*)"((?:\.\.?|@lorepin)\/[^"]+)"/gm;

/**
 * Each import is an edge between two entries of the deepest folder that holds both files. A circle of files is
 * therefore a circle here too, and so is one of folders or packages.
 */
function graphOf(sources: Map<string, string>): Graph {
  const graph: Graph = new Map();
  for (const [file, text] of sources) {
    for (const [, specifier = ""] of text.matchAll(IMPORT)) {
      const target = specifier.startsWith(".")
        ? posix.join(file, "..", specifier)
        : `packages/${specifier.split("/")[1]}/src/index.ts`;
      if (!sources.has(target) || target === file) continue;
      const [own, other] = [file.split("/"), target.split("/")];
      const depth = own.findIndex((part, index) => part !== other[index]) + 1;
      const from = own.slice(0, depth).join("/");
      const edges = graph.get(from) ?? new Map();
      graph.set(from, edges.set(other.slice(0, depth).join("/"), `${file} imports ${target}`));
    }
  }
  return graph;
}

/** The circles among some sources, which are given by their paths. Each is a list of the imports that make it. */
export function importCircles(sources: Map<string, string>): string[][] {
  const [graph, done, circles] = [graphOf(sources), new Set<string>(), [] as string[][]];
  function visit(node: string, path: { node: string; by: string }[]): void {
    const start = path.findIndex((step) => step.node === node);
    if (start !== -1) return void circles.push(path.slice(start).map(({ by }) => by));
    if (done.has(node)) return;
    for (const [next, by] of graph.get(node) ?? []) visit(next, [...path, { node, by }]);
    done.add(node);
  }
  for (const node of graph.keys()) visit(node, []);
  return circles;
}

if (import.meta.main) {
  const files = globSync("{packages,apps}/*/{src,page}/**/*.{ts,tsx,cjs}");
  const circles = importCircles(
    new Map(files.map((it) => [it.replaceAll("\\", "/"), readFileSync(it, "utf8")])),
  );
  for (const circle of circles) console.error(`An import circle:\n  ${circle.join("\n  ")}`);
  process.exitCode = circles.length > 0 ? 1 : 0;
}
