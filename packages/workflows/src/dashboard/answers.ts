// What the operations that the page reads from answer with.
import type { Run as AutomationRun, Overview } from "@lorepin/automations";
import type { Todo } from "@lorepin/core-store";
import type { Task } from "@lorepin/dispatch-engine";
import type { diff, show } from "@lorepin/dispatch-engine/operations/review";
import type { CheckedNote } from "@lorepin/session-memory/notes";
import type { Hit as Memory } from "@lorepin/session-memory/operations/hits";
import type { Hit } from "@lorepin/summarizer";
import type { Reading } from "@lorepin/summarizer/operations/read";
import type { Usage } from "@lorepin/telemetry";
import type { Brief } from "../brief/brief.ts";
import type { Status } from "../status/gather.ts";
import type { ProjectCard } from "./projects.ts";
import type { Moment } from "./timeline.ts";

type OutputOf<Of extends { run: (...args: never[]) => unknown }> = Awaited<ReturnType<Of["run"]>>;

export interface Answers {
  projects: ProjectCard[];
  pulse: string;
  status: Status;
  brief: Brief;
  timeline: Moment[];
  "todo list": Todo[];
  "notes list": CheckedNote[];
  "notes show": CheckedNote;
  read: Reading;
  search: Hit[];
  recall: Memory[];
  "dispatch list": Task[];
  "dispatch show": OutputOf<typeof show>;
  "dispatch diff": OutputOf<typeof diff>;
  "automation list": Overview["automations"];
  "automation services": Overview["services"];
  "automation runs": AutomationRun[];
  usage: Usage;
}
