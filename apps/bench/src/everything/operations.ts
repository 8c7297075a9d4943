// What a user would do with every operation. The command line and the HTTP API both go through these steps.
import type { AnyFeature, InputOf, OperationName, OutputOf } from "@lorepin/sdk";
import type { BenchProject } from "./project.ts";

/** Runs and times an operation. `variant` tells two uses of one operation apart. */
export type Run = <Name extends OperationName<AnyFeature>>(
  name: Name,
  input?: InputOf<AnyFeature, Name>,
  variant?: string,
) => Promise<OutputOf<AnyFeature, Name>>;

export type Steps = (run: Run, project: BenchProject, round: number) => Promise<void>;

/** The operations that are left out, by what they would wait for. */
export const NOT_TIMED = {
  "a download or a model": [
    "semantic enable",
    "semantic index",
    "semantic disable",
    "ablate",
    "protocol draft",
  ],
  "another server": ["telemetry enable", "telemetry disable", "telemetry sync", "usage otel"],
};

const todos: Steps = async (run, { sample }) => {
  const { id } = await run("todo add", { text: `Document ${sample().name}` });
  await run("todo list");
  await run("todo update", { id, priority: "high" });
  await run("todo move", { id, to: "top" });
  await run("todo claim", { id });
  await run("todo done", { id });
  await run("todo remove", { id });
};

const notes: Steps = async (run, { sample }) => {
  const [{ path, name }, other] = [sample(), sample()];
  const { id } = await run("remember", { text: `${name} is not thread-safe.`, about: [`${path}#${name}`] });
  await run("notes list");
  await run("notes list", { check: true }, "--check");
  await run("notes show", { id });
  await run("notes diff", { id });
  await run("notes edit", { id, text: `${name} needs a lock.` });
  await run("notes confirm", { id });
  await run("notes move", { id, to: `${other.path}#${other.name}` });
  await run("notes pin", { id });
  await run("notes unpin", { id });
  await run("notes share", { id });
  await run("notes unshare", { id });
  await run("notes remove", { id });
};

/** What a person or an agent does every day. */
export const everyday: Steps = async (run, project, round) => {
  const { sample } = project;
  await run("status");
  await run("status", { full: true }, "--full");
  await run("brief");
  await run("handoff");
  await run("open-work list");
  await run("activity");
  await run("sessions");
  await run("todo scan");
  await run("recall", { query: `empty input ${sample().name}` });
  await run("related", { prompt: `Make ${sample().name} handle a missing input too` });
  const { path, line } = sample();
  await run("why", { place: `${path}:${line}-${line + 1}` });
  await run("search", { query: sample().name }, "for a name");
  await run("search", { query: "where is an empty input rejected" }, "for a question");
  await run("refs", { name: sample().name });
  await run("outline", { file: sample().path });
  await run("read", { file: sample().path });
  const conversations = await run("conversations list");
  await run("conversations show", { id: conversations[round % conversations.length]?.id ?? "" });
  await run("focus", { text: `Handle empty inputs, part ${round}` });
  await run("branch-notes", { text: `Part ${round} is next.` });
  await run("log", { type: "note", message: `Part ${round} began` });
  const rule = await run("rules add", { text: `Never call ${sample().name} from a test.` });
  await run("rules list");
  await run("rules drop", { id: rule.id });
  await todos(run, project, round);
  await notes(run, project, round);
  await run("goodbye", { message: `Go on with part ${round + 1}` });
};
