import { Clock, Conversation, data, initProject, text } from "@lorepin/feature-testkit";
import type { Folder, Json, Sandbox } from "@lorepin/testkit";

export const CONFIG = ".lorepin/config.json";
export const HOUR = 3_600_000;

export const onEvent = (event_type: string | string[]) => ({ type: "event", event_type });

export const automation = (
  id: string,
  trigger: object,
  action: object = { type: "write_event", event_type: `did_${id}` },
) => ({ id, trigger, action });

/** A project whose config has these automations, and is trusted. */
export async function automated(box: Sandbox, automations: object[]) {
  const repo = await initProject(box.repo("shop", { [CONFIG]: JSON.stringify({ automations }) }));
  await data(repo, "trust", {}, { yes: true });
  return repo;
}

/** Runs `init` without touching a client or an instruction file, and returns what it printed. */
export const init = (folder: Folder, options = {}) =>
  text(folder, "init", { install: false, instructions: false }, options);

/** Operations, commits and conversations on a machine whose clock is that many hours ahead. */
export function ahead(repo: Folder, hours: number) {
  async function shifted<T>(work: () => Promise<T>) {
    using _clock = new Clock().advance(hours * HOUR);
    return await work();
  }
  class ShiftedConversation extends Conversation {
    override hook(event: string, fields?: Json) {
      return shifted(() => super.hook(event, fields));
    }
  }
  return {
    data: (name: string, input = {}, options = {}) => shifted(() => data(repo, name, input, options)),
    text: (name: string, input = {}) => shifted(() => text(repo, name, input)),
    git: () => repo.with({ GIT_COMMITTER_DATE: `${Math.floor((Date.now() + hours * HOUR) / 1000)} +0000` }),
    session: () => new ShiftedConversation(repo, { daysAgo: -hours / 24 }),
  };
}
