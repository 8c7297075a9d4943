import { ClaudeSession, type Folder, type Sandbox } from "@lorepin/testkit";

export interface Turn {
  /** In milliseconds. */
  at: number;
  text: string;
  isUser: boolean;
}

/** A project whose Claude Code transcripts hold these conversations. Gives the ids that they got. */
export function projectWith(
  box: Sandbox,
  name: string,
  conversations: Iterable<Turn[]>,
): { repo: Folder; ids: string[] } {
  const repo = box.repo(name);
  const ids = Array.from(conversations, (turns) => {
    const session = new ClaudeSession(repo);
    session.branch = "main";
    const lines = turns.map(({ at, text, isUser }) => {
      const message = isUser
        ? { role: "user", content: text }
        : { role: "assistant", content: [{ type: "text", text }] };
      return session.line({ type: message.role, message, timestamp: new Date(at).toISOString() });
    });
    return session.append(lines.join("")).id;
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return { repo, ids };
}
