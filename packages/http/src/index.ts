export { failure } from "./failure.ts";
export { type Listening, type ListenOptions, listen } from "./listen.ts";
export { isSameSecret, keptToken, newToken, requireToken, tokenIn } from "./token.ts";
