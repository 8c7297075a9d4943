// The page's API client. URLs are relative, so that the page also works under a proxy's path prefix.
import type { ErrorCode } from "@lorepin/core-store";

const TOKEN_KEY = `lorepin token ${location.pathname}`;

/** An operation's name and its input. */
export type Call = [name: string, input: object];

export interface ApiResult<Data> {
  data: Data;
  text: string;
  warnings: string[];
  isUnchanged?: true;
  undo?: Call;
}

export class ApiError extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;
  readonly code: ErrorCode | undefined;

  constructor(status: number, message: string, code?: ErrorCode) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

const headersWith = (token: string): Record<string, string> => ({
  authorization: `Bearer ${encodeURI(token)}`,
  "content-type": "application/json",
});

async function post<Body>(path: string, headers: Record<string, string>, body?: string): Promise<Body> {
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => undefined);
  // A response that is not JSON is a proxy's error page.
  if (!response?.headers.get("content-type")?.includes("json"))
    throw new ApiError(0, "The server does not answer.");
  const answer = await response.json();
  if (response.ok) return answer;
  throw new ApiError(response.status, `${answer.error.message} ${answer.error.hint}`, answer.error.code);
}

/** Takes the token out of the address, so that it is in no bookmark, screenshot or history. */
export async function signIn(): Promise<void> {
  const given = new URLSearchParams(location.hash.slice(1));
  const [token, ticket] = [given.get("token"), given.get("ticket")];
  if (!token && !ticket) return;
  for (const name of ["token", "ticket"]) given.delete(name);
  history.replaceState(null, "", `#${given}`);
  // Without a token the first call is refused, and the page then says what to do.
  const redeemed =
    ticket && (await post<{ token: string }>("ticket", { "lorepin-ticket": ticket }).catch(console.error));
  const found = redeemed ? redeemed.token : token;
  // A link with an outdated token must not replace the working token of the open tabs.
  const isGood = (it: string): Promise<unknown> =>
    post("api/usage/prices", headersWith(it)).catch(console.error);
  if (found && (!localStorage.getItem(TOKEN_KEY) || (await isGood(found))))
    localStorage.setItem(TOKEN_KEY, found);
}

export function callApi<Data>(name: string, input: object, project: string): Promise<ApiResult<Data>> {
  const headers = headersWith(localStorage.getItem(TOKEN_KEY) ?? "");
  return post(
    `api/${name.replaceAll(" ", "/")}?${new URLSearchParams({ project })}`,
    headers,
    JSON.stringify(input),
  );
}
