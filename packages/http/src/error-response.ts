import type { ErrorCode } from "@lorepin/core-store";
import { toLorepinError } from "@lorepin/core-store/internal";

const STATUSES: Partial<Record<ErrorCode, number>> = {
  USAGE: 400,
  NO_SUCH_FOLDER: 404,
  NOT_A_REPOSITORY: 404,
  NOT_INITIALIZED: 404,
  NOT_FOUND: 404,
  REFUSED: 409,
  NEEDS_FORCE: 409,
  CHANGED_MEANWHILE: 409,
  PAUSED: 409,
  UNTRUSTED: 409,
  TOO_FAST: 429,
  STORE_BUSY: 503,
};

/** Turns any thrown value into a JSON response with the error's code, message and hint. */
export function errorResponse(error: unknown, status?: number, headers?: Record<string, string>): Response {
  const { code, message, hint } = toLorepinError(error);
  return Response.json(
    { error: { code, message, hint } },
    { status: status ?? STATUSES[code] ?? 500, headers },
  );
}
