// Takes the paths of the user's machine out of a text.

const PATH_MARK = "[path]";

/** Where systems keep files. What starts otherwise, such as `/api/users`, is taken for a part of a URL. */
const SYSTEM_FOLDERS =
  "home Users root tmp var private mnt media opt usr etc srv run nix snap cygdrive workspace workspaces Volumes Library Applications System";

const NAME_END = String.raw`\s\\/"'\x60<>|,;:()\[\]{}“”‘’`;
const WORD = String.raw`(?!(?:and|or|to|in|is|was|for|from|with|at|on|as|has|but|then|not|into)\s)[\p{L}\d][^${NAME_END}=]{0,40}`;
/** A name goes on after a space that is escaped, or that a few words and then a folder or an extension follow. */
const SPACE = String.raw`\\ |(?=(?: [\p{Lu}\d(-][^\s\\/=:]{0,40}){1,3}[\\/]) |(?<![.!?]|\.\w{1,5})(?=(?: ${WORD}){1,4}(?:[\\/]|\.\w{1,5}\b)) `;
const NAME = String.raw`(?:${SPACE}|[^${NAME_END}]|[(\[][\w.-]+[)\]])+`;
const REST = String.raw`(?:[\\/]+${NAME})*[\\/]*`;
/** A path does not start in the middle of a word, a relative path or a URL, but it may follow an option such as `-I`. */
const START = String.raw`(?:(?<![\p{sc=Latin}\d_./\\~%)\]-])|(?<=\s-[A-Za-z]|\\[nt]|\.\.\.))`;
const HOME = String.raw`~(?:[a-z][\w.-]*)?|\$\{?(?:HOME|TMPDIR|env:\w+)\}?|%[A-Za-z]+%`;

export interface LocalFolders {
  /** The checkout's folders. A path in them becomes relative. */
  roots: string[];
  /** Folders that are removed wherever they stand, such as the home folder. */
  own: string[];
  /** The names at the top of this machine's disk. */
  topNames: string[];
  /** The repository's files. */
  files: string[];
}

const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Matches any of the folders, in either kind of slash, and as a shell or a URL spells a space. */
function anyFolder(folders: string[]): string {
  const named = folders.filter((it) => /[\\/][^\\/]/.test(it)).map((it) => it.replace(/[\\/]+$/, ""));
  const patterns = [...named, ...named.map((it) => encodeURI(it.replaceAll("\\", "/")))]
    .sort((a, b) => b.length - a.length)
    .map((folder) =>
      folder
        .split(/[\\/]+/)
        .map(literal)
        .join(String.raw`[\\/]+`)
        .replaceAll(" ", String.raw`\\? `),
    );
  return String.raw`(?:${patterns.join("|") || "(?!)"})(?![\p{L}\d_-]|\.\w)`;
}

/** A full stop after a path ends the sentence. */
const marked = (path: string): string => PATH_MARK + (path.match(/[.!?*]+$/)?.[0] ?? "");

/** Returns a test of whether an import or a route, such as `~/components/Button`, names a place in the repository. */
function repositoryTest(files: string[]): (path: string) => boolean {
  const all = files.map((it) => `/${it}/\n/${it.replace(/\.\w+$/, "")}/`).join("\n");
  return (path) => {
    const tail = path.match(/^(?:~|(?:\.\.\/)*\.\.)?(\/.*?)(?:\.[cm]?[jt]sx?)?[/.!?]*$/)?.[1];
    return tail !== undefined && all.includes(`${tail}/`);
  };
}

/** Returns a function that makes the checkout's paths relative, and replaces all other local ones. */
export function localPathRemover({ roots, own, topNames, files }: LocalFolders): (text: string) => string {
  const tops = [...SYSTEM_FOLDERS.split(" "), ...topNames].map(literal).join("|");
  const starts = [
    String.raw`(?:file:|(?:vscode|cursor):\/\/file)(?:\/+[A-Za-z]:)?`,
    String.raw`(?:\\\\\?\\)?[A-Za-z]:(?!\/\/)`,
    String.raw`\\{2,4}[\w.$-]{2,}`,
    HOME,
    String.raw`(?:\.\/)?\.\.`,
    String.raw`(?<!\b(?:GET|POST|PUT|PATCH|DELETE|[Rr]oute|[Ee]ndpoint) \x60?)\/(?:${tops}|[a-z](?=\/(?:Users|Windows|Program)))(?!\/null\b)`,
  ].join("|");
  const start = String.raw`(?:${starts})(?=[\\/]+[^${NAME_END}])`;
  const inCheckout = new RegExp(
    String.raw`${START}(?:file:\/\/\/?)?${anyFolder(roots)}([\\/]+(?=[^${NAME_END}]))?`,
    "giu",
  );
  const quoted = new RegExp(String.raw`(["'\x60])${start}[^"'\x60\n]{1,500}\1`, "gu");
  const bare = new RegExp(START + start + REST, "gu");
  // A home folder that is as short as `/root` is also a part of relative paths.
  const deep = [...own, ...roots].filter((it) => /[^\\/][\\/]+[^\\/]/.test(it));
  const anywhere = new RegExp(`(?:${anyFolder(deep)}|${START}${anyFolder(own)})${REST}`, "giu");
  // Claude Code names a project's folder after its path, with a dash for each other sign.
  const dashed = [...own, ...roots]
    .filter((it) => deep.includes(it))
    .map((it) => it.replace(/[^A-Za-z0-9]/g, "-"));
  const flattened = new RegExp(
    String.raw`(?<![\w-])(?:${[...dashed, String.raw`(?:[A-Za-z]-)?-(?:home|Users|(?:${tops})-+\w+)-+\w`].join("|")})[\w-]*${REST}`,
    "gu",
  );
  const isInRepository = repositoryTest(files);
  return (text) =>
    text
      .replace(inCheckout, (_found, slash?: string) => (slash ? "" : "."))
      .replace(quoted, (found, sign: string) =>
        isInRepository(found.slice(1, -1)) ? found : sign + PATH_MARK + sign,
      )
      .replace(anywhere, marked)
      .replace(bare, (found) => (isInRepository(found) ? found : marked(found)))
      .replace(flattened, marked);
}
