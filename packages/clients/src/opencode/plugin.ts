import { CLAUDE_MD_CODE } from "../settings/plugin-file.ts";

/** OpenCode's part of the plugin. What a hook says is stored as a synthetic part, which the reader leaves out. */
export const OPENCODE_PLUGIN = `${CLAUDE_MD_CODE}
const CUE_TOOLS = /^(bash|read|edit|multiedit|write|apply_patch|lorepin_read)$/;

export const Lorepin = async ({ client, directory }) => {
  const loadedAt = Date.now();
  const sessions = new Map();

  async function send(session, hook_event_name, fields) {
    const { context, warning } = await hook({ ...session.origin, hook_event_name, ...fields });
    if (warning) await client.tui.showToast({ body: { message: warning, variant: "info" } });
    return context;
  }

  async function start(id) {
    const { data } = await client.session.get({ path: { id } });
    const parent = data?.parentID && (sessions.get(data.parentID)?.origin.session_id ?? data.parentID);
    const session = { origin: { cwd: directory, session_id: parent || id, agent_id: parent ? id : undefined } };
    sessions.set(id, session);
    const source = data?.time.created < loadedAt ? "resume" : "startup";
    return send(session, parent ? "SubagentStart" : "SessionStart", { source });
  }

  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const brief = sessions.has(sessionID) ? undefined : await start(sessionID);
      const session = sessions.get(sessionID);
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\\n");
      const cues = session.origin.agent_id ? undefined : await send(session, "UserPromptSubmit", { prompt });
      const text = [brief, cues].filter(Boolean).join("\\n\\n");
      if (!text || parts.length === 0) return;
      // Parts are ordered by their ids.
      parts.push({ id: parts.at(-1).id + "z", sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const session = sessions.get(sessionID);
      if (!session || !result || !CUE_TOOLS.test(tool)) return;
      const text = await send(session, "PostToolUse", {
        tool_name: tool,
        tool_input: tool === "apply_patch" ? { input: args.patchText } : args,
        tool_response: tool === "bash" ? { output: result.output, exit: result.metadata?.exit } : {},
      });
      if (text && typeof result.output === "string") result.output += "\\n\\n" + text;
      else if (text) result.content?.push({ type: "text", text });
    },

    // After a compaction the agent goes on without a new message, so that brief joins the system prompt.
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const brief = await sessions.get(sessionID)?.briefAfterCompaction;
      system.push(...[hiddenInstructions(directory), brief].filter(Boolean));
    },

    async event({ event: { type, properties } }) {
      const session = sessions.get(properties?.sessionID);
      if (!session || session.origin.agent_id) return;
      if (type === "session.compacted") session.briefAfterCompaction = send(session, "SessionStart", { source: "compact" });
      if (type === "session.idle") await send(session, "Stop");
    },

    async dispose() {
      const own = [...sessions.values()].filter(({ origin }) => !origin.agent_id);
      await Promise.all(own.map(({ origin }) => hook({ ...origin, hook_event_name: "SessionEnd" })));
    },
  };
};
`;
