import type { ERROR_CODES } from "./error-codes.ts";

/** The kinds of failure. Branch on these, and never on a message. */
export type ErrorCode = keyof typeof ERROR_CODES;

/** A failure the user can act on: `message` names the cause and `hint` the next step, a sentence each. */
export class LorepinError extends Error {
  override readonly name = "LorepinError";
  readonly code: ErrorCode;
  readonly hint: string;
  /** The file that it is about, where a caller must tell one from another. */
  readonly file?: string;

  constructor(code: ErrorCode, message: string, options: { hint: string; cause?: unknown; file?: string }) {
    super(message, { cause: options.cause });
    this.code = code;
    this.hint = options.hint;
    this.file = options.file;
  }
}

/** Makes a `REFUSED` error, for a request that Lorepin understood and will not carry out. */
export const refusal = (problem: string, hint: string): LorepinError =>
  new LorepinError("REFUSED", problem, { hint });

/** Makes a `BAD_FILE` error. */
export const badFile = (problem: string, hint: string, cause?: unknown): LorepinError =>
  new LorepinError("BAD_FILE", problem, { hint, cause });

/** Checks for a `LorepinError`, of one code if given. `instanceof` would not do: each bundle has its own class. */
export function isLorepinError(error: unknown, code?: ErrorCode): error is LorepinError {
  if (!(error instanceof Error) || error.name !== "LorepinError") return false;
  return code === undefined || (error as LorepinError).code === code;
}

/** Wraps any thrown value with a cause and a next step, for the error handler at the top of each surface. */
export function toLorepinError(error: unknown): LorepinError {
  if (isLorepinError(error)) return error;
  const reason = error instanceof Error ? error.message : String(error);
  if (error instanceof Error && "syscall" in error) {
    const hint = "Check its path, its permissions and the free disk space, then try again.";
    return badFile(`A file could not be used (${reason}).`, hint, error);
  }
  const hint = "Run the command again with LOREPIN_DEBUG=1, and report what it prints.";
  return new LorepinError("UNEXPECTED", `Something unexpected went wrong (${reason}).`, {
    hint,
    cause: error,
  });
}

/** The cause and the next step as one line. */
export function explain(error: unknown): string {
  const { message, hint } = toLorepinError(error);
  return `${message} ${hint}`;
}

/** Runs a file system call. Returns `undefined` if the path does not exist, and throws any other error. */
export function ifExists<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(code ?? "")) return undefined;
    throw error;
  }
}

/** Whether a file system call failed because this user may not use the path, or not now. */
export const isForbidden = (error: unknown): boolean =>
  ["EACCES", "EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "");

/** Like `ifExists`, but also returns `undefined` for a forbidden path, or for a folder in place of a file. */
export function ifReachable<T>(call: () => T): T | undefined {
  try {
    return ifExists(call);
  } catch (error) {
    if (isForbidden(error) || (error as NodeJS.ErrnoException).code === "EISDIR") return undefined;
    throw error;
  }
}

/** `explain` for servers, whose answers have no room for a stack. With LOREPIN_DEBUG it prints that to stderr. */
export function explainAndTrace(error: unknown, env: Record<string, string | undefined>): string {
  if (env.LOREPIN_DEBUG) console.error(error);
  return explain(error);
}
