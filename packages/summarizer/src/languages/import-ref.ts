// Public types use this, so it is apart from language.ts: web-tree-sitter's types do not pass a user's type check.

export interface ImportRef {
  from: string;
  /** The imported names, in languages where a name can be a file. In Go, this is the package's alias. */
  names?: string[];
}
