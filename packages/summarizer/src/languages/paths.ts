// What a path says about a file's language. Hooks use this, since the registry would bring in every language's rules.
import { anyPattern, oneWordOf } from "@lorepin/core-store/internal";

export const RUBY_FILES = /(?:^|\/)(?:Rake|Gem|Guard|Vagrant|Pod|Fast)file$/;
export const SHELL_FILES = /(?:^|\/)\.?(?:(?:ba|z)shrc|bash_\w+|z?profile)$/;

const NAMED = anyPattern([RUBY_FILES, SHELL_FILES]);
/** A test compares this list with the registry. */
const EXTENSION = new RegExp(
  `[^/]\\.${oneWordOf(`[cm]?[jt]s [jt]sx py[iw]? go rs java cs? h cc [ch]pp [ch]xx hh ipp inl rb rake gemspec php
    (?:ba|z|k)?sh bats kts? swift dart vue svelte astro ipynb`)}$`,
  "i",
);

export const isMarkdown = (path: string): boolean => /\.(?:md|mdx|mdc|markdown)$/i.test(path);

/** Whether `languageOf` finds a language from the path alone. */
export const hasGrammar = (path: string): boolean => EXTENSION.test(path) || NAMED.test(path);
