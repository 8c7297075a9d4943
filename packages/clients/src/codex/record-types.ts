// Every type of record that Codex has written to a rollout. The reader takes what it needs, and the rest repeats that
// or is the client's own bookkeeping.

const RECORDS = `compacted inter_agent_communication inter_agent_communication_metadata session_meta
  token_usage_record turn_context world_state`;

const RESPONSE_ITEMS = `additional_tools agent_message compaction compaction_summary context_compaction custom_tool_call
  custom_tool_call_output function_call function_call_output ghost_snapshot image_generation_call
  local_shell_call message reasoning tool_search_call tool_search_output web_search_call`;

const EVENTS = `agent_message agent_reasoning agent_reasoning_raw_content collab_agent_interaction_end
  collab_agent_spawn_end collab_close_end collab_resume_end collab_waiting_end context_compacted
  dynamic_tool_call_request dynamic_tool_call_response entered_review_mode error exec_command_end
  exited_review_mode guardian_assessment image_generation_end mcp_tool_call_end patch_apply_end
  sub_agent_activity task_complete task_started thread_goal_updated thread_name_updated
  thread_rolled_back thread_settings_applied token_count turn_aborted undo_completed user_message
  view_image_tool_call web_search_end`;

const ITEMS = `AgentMessage CollabAgentToolCall CommandExecution ContextCompaction DynamicToolCall
  EnteredReviewMode ExitedReviewMode Extension FileChange FunctionCallOutput HookPrompt
  ImageGeneration ImageView McpToolCall Plan Reasoning Sleep SubAgentActivity UserMessage WebSearch`;

const named = (prefix: string, names: string): string[] => names.split(/\s+/).map((name) => prefix + name);

export const CODEX_RECORD_TYPES: string[] = [
  ...named("", RECORDS),
  ...named("response_item/", RESPONSE_ITEMS),
  ...named("event_msg/", EVENTS),
  ...named("item_completed/", ITEMS),
];
