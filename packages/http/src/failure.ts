import { type ErrorCode, toLorepinError } from "@lorepin/core-store";

const STATUSES: Partial<Record<ErrorCode, number>> = {
  USAGE: 400,
  NO_SUCH_FOLDER: 404,
  NOT_A_REPOSITORY: 404,
  NOT_INITIALIZED: 404,
  NOT_FOUND: 404,
  REFUSED: 409,
  PAUSED: 409,
  UNTRUSTED: 409,
  TOO_FAST: 429,
  STORE_BUSY: 503,
};

/** Any thrown value as a response, with its cause and the next step. */
export function failure(error: unknown, status?: number, headers?: Record<string, string>): Response {
  const { code, message, hint } = toLorepinError(error);
  return Response.json(
    { error: { code, message, hint } },
    { status: status ?? STATUSES[code] ?? 500, headers },
  );
}
