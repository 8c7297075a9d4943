// Public types use these, so they are apart from language.ts: web-tree-sitter's types do not pass a user's type check.

export interface ImportRef {
  from: string;
  /** The imported names, in languages where a name can be a file. In Go, this is the package's alias. */
  names?: string[];
}

/** How the imports of a language lead to files. */
export interface ImportRules {
  /** Lists candidate paths for each imported file; the first that exists wins. A leading ** is any folder. */
  resolveImport?(imported: ImportRef, from: string): string[][];
  /** Set if an import that `resolveImport` does not know can be an alias from a manifest, such as a package's name. */
  hasAliases?: true;
}
