const READ = "user assistant attachment system last-prompt progress";

/** These hold the client's own bookkeeping, or repeat what other records say. */
const SKIPPED = `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route
  api-request-shape artifact-comment-monitor atis-latch attribution-snapshot bridge-session
  call-started content-replacement cost-state custom-title ended-by-model file-history-delta
  file-history-snapshot fork-context-ref frame-link isolation-latch marble-origami-commit
  marble-origami-reset marble-origami-snapshot memory-mode mode permission-mode pr-link
  queue-operation relocated speculation-accept summary tag task-summary tools-used worktree-state`;

export const CLAUDE_CODE_RECORD_TYPES: string[] = `${READ} ${SKIPPED}`.split(/\s+/);
