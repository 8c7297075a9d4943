export { errorResponse } from "./error-response.ts";
export { type ListenOptions, listen, type RunningServer } from "./listen.ts";
export { isSameSecret, newToken, persistentToken, requireToken, tokenFromEnv } from "./token.ts";
