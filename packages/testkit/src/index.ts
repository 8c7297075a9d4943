export { ClaudeSession } from "./claude-session.ts";
export { ClaudeTranscript, type Json, toldBy } from "./claude-transcript.ts";
export { AFTER, BEFORE, CART, cloneOf, GOAL, holding, LARGE, onFile, TOTAL, withRemote } from "./fixtures.ts";
export { type HookServer, startHookServer } from "./hook-server.ts";
export { networkEnv } from "./network.ts";
export { CLI, Folder, HOOK, Sandbox } from "./sandbox.ts";
export { type ModelRequest, SPEND_CAP, type Step, startScriptedModel } from "./scripted-model.ts";
export { SECRETS } from "./secrets.ts";
export { type Server, startServer } from "./server.ts";
