// The esbuild plugins that keep each bundle small, and quick to start.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const NAMED = /^(import|export) \{([^}]*)\} from "([^"]+)";/gm;

const valuesIn = (list: string): string[] =>
  list
    .split(",")
    .map((it) => it.trim())
    .filter((it) => it && !it.startsWith("type "));

/** The file that defines a name which a package exports. */
function sourceOf(specifier: string, name: string, importer: string): string {
  const entry = createRequire(importer).resolve(specifier);
  const found = [...readFileSync(entry, "utf8").matchAll(NAMED)].find(
    ([, verb, list = ""]) => verb === "export" && valuesIn(list).includes(name),
  );
  if (!found?.[3]) return entry;
  return found[3].startsWith(".") ? join(dirname(entry), found[3]) : sourceOf(found[3], name, entry);
}

/**
 * Imports each name from the file that defines it. Through a package's index, one import would run every module of
 * that package which the bundle holds, although most commands need few of them.
 */
export const skipIndexFiles: Plugin = {
  name: "skip-index-files",
  setup: (build) =>
    build.onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8").replace(NAMED, (all, verb, list, specifier) =>
        specifier.startsWith("@lorepin/")
          ? valuesIn(list)
              .map(
                (it) =>
                  `${verb} { ${it} } from ${JSON.stringify(sourceOf(specifier, it.split(" ")[0] ?? "", path))};`,
              )
              .join(" ")
          : all,
      ),
    })),
};

/**
 * A bundle would hold all that the features' records can load. This leaves out what does not match `kept`, and the
 * default list of features, since each app names its own.
 */
export const onlyParts = (kept: RegExp): Plugin => ({
  name: "only-parts",
  setup: (build) =>
    build.onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
      const isLeftOut = path === "./all-features.ts" || (importer.endsWith("feature.ts") && !kept.test(path));
      return kind === "dynamic-import" && isLeftOut ? { path: resolve("src/left-out.ts") } : undefined;
    }),
});

/** Writes down what each bundle holds, for the tests and the licence notices. */
export const writeMetafile = (name: string): Plugin => ({
  name: "write-metafile",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) =>
      writeFileSync(`dist/metafile-${name}.json`, JSON.stringify(metafile ?? {})),
    );
  },
});

/**
 * Escapes the characters beyond ASCII that esbuild leaves in regular expressions. A single one makes Node decode the
 * whole bundle slowly, into a string of twice the size.
 */
export const asciiOnly: NonNullable<Options["plugins"]>[number] = {
  name: "ascii-only",
  renderChunk: (code) => ({
    code: code.replace(/\\[\0-\x7f]|\\?([^\0-\x7f])/g, (all, wide?: string) =>
      wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}` : all,
    ),
  }),
};
