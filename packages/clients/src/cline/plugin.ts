/** Cline's part of the plugin. What a hook says is stored as a message of the system's, which the reader leaves out. */
export const CLINE_PLUGIN = `
const CUE_TOOLS = /^(run_commands|read_files|editor|apply_patch|lorepin__read)$/;
// Cline allows each of a plugin's hooks three seconds.
const TIME_LIMIT = 2700;

let origin;
const started = new Set();

// Sends the events in turn, and returns what they say in the form that Cline takes.
async function send({ agentId, parentAgentId }, events) {
  const deadline = Date.now() + TIME_LIMIT;
  const said = [];
  for (const event of events) {
    const { context } = await hook({ ...origin, agent_id: parentAgentId ? agentId : undefined, ...event }, deadline - Date.now());
    if (context) said.push(context);
  }
  return said.length > 0 ? { appendContext: said.join("\\n\\n") } : undefined;
}

export default {
  name: "lorepin",
  manifest: { capabilities: ["hooks"] },
  setup(_api, { session, cwd, workspaceInfo }) {
    origin = { session_id: session?.sessionId, cwd: cwd ?? workspaceInfo?.rootPath };
  },
  hooks: {
    beforeRun({ snapshot }) {
      const { agentId, parentAgentId, messages } = snapshot;
      const source = messages.some(({ role }) => role === "assistant") ? "resume" : "startup";
      const start = started.has(agentId) ? [] : [{ hook_event_name: parentAgentId ? "SubagentStart" : "SessionStart", source }];
      started.add(agentId);
      const prompt = [messages.at(-1)?.content ?? []].flat().map((block) => block.text ?? "").join("\\n");
      return send(snapshot, parentAgentId ? start : [...start, { hook_event_name: "UserPromptSubmit", prompt }]);
    },

    afterTool({ snapshot, toolCall: { toolName: tool_name }, input, result: { output, isError } }) {
      if (!CUE_TOOLS.test(tool_name)) return;
      const calls =
        tool_name === "run_commands"
          ? [output].flat().map((result) => ({ tool_input: { command: result?.query }, tool_response: result }))
          : [{ tool_input: input, tool_response: { error: isError || output?.success === false } }];
      return send(snapshot, calls.map((call) => ({ hook_event_name: "PostToolUse", tool_name, ...call })));
    },

    async afterRun({ snapshot }) {
      if (!snapshot.parentAgentId) await send(snapshot, [{ hook_event_name: "Stop" }]);
    },
  },
};
`;
