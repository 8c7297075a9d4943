import { CLAUDE_MD_CODE } from "../settings/plugin-file.ts";

/** pi's part of the plugin, which it calls an extension. What a hook says is stored as a custom message. */
export const PI_PLUGIN = `${CLAUDE_MD_CODE}
const CUE_TOOLS = /^(bash|powershell|read|edit|write|mcp__lorepin__read)$/;

export default function (pi) {
  let isStarted = false;

  async function send({ cwd, sessionManager, ui }, hook_event_name, fields) {
    const origin = { cwd, session_id: sessionManager.getSessionId(), transcript_path: sessionManager.getSessionFile() };
    const { context, warning } = await hook({ ...origin, hook_event_name, ...fields });
    if (warning) ui.notify(warning, "info");
    return context;
  }
  const message = (content) => ({ customType: "lorepin", content, display: false });

  // The brief waits for the first prompt, so that opening a conversation to read it adds nothing to it.
  pi.on("before_agent_start", async ({ prompt, systemPrompt }, context) => {
    const isResumed = context.sessionManager.getBranch().some((entry) => entry.message?.role === "assistant");
    const brief = !isStarted && (await send(context, "SessionStart", { source: isResumed ? "resume" : "startup" }));
    isStarted = true;
    const text = [brief, await send(context, "UserPromptSubmit", { prompt })].filter(Boolean).join("\\n\\n");
    const hidden = hiddenInstructions(context.cwd);
    return { message: text ? message(text) : undefined, systemPrompt: hidden && systemPrompt + "\\n\\n" + hidden };
  });

  pi.on("session_compact", async (_event, context) => {
    const brief = await send(context, "SessionStart", { source: "compact" });
    if (brief) pi.sendMessage(message(brief), { triggerTurn: false });
  });

  pi.on("tool_result", async ({ toolName, input, content, isError }, context) => {
    if (!CUE_TOOLS.test(toolName)) return;
    const tool_response = /^(bash|powershell)$/.test(toolName) ? { content, isError } : { error: isError };
    const text = await send(context, "PostToolUse", { tool_name: toolName, tool_input: input, tool_response });
    if (text) return { content: [...content, { type: "text", text }] };
  });

  pi.on("agent_settled", async (_event, context) => void (await send(context, "Stop")));

  pi.on("session_shutdown", async (_event, context) => {
    if (isStarted) await send(context, "SessionEnd");
    isStarted = false;
  });
}
`;
