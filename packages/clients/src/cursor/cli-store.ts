// The CLI has a database for each conversation. It holds the messages that the model got, and a list of them in protobuf.

import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifExists } from "@lorepin/core-store/internal";
import { asList, asObject, asText, asTime, contentText, type JsonObject, parseObject } from "../json.ts";
import { queryDatabase, splitDatabasePath } from "../transcripts/database.ts";
import type { TranscriptFormat } from "../transcripts/format.ts";
import { withoutSpans } from "../transcripts/spans.ts";
import { fromSteps, type Step } from "../transcripts/steps.ts";
import { textOf } from "../transcripts/watched.ts";
import { pathOf } from "../vscode/workspaces.ts";
import { CURSOR } from "./hooks.ts";
import { userMessageSteps } from "./prompt.ts";
import { bytesFields } from "./protobuf.ts";
import { callSteps, isCommandTool } from "./tools.ts";

/** The same JSON holds an encryption key, which stays in the database. */
const META = `SELECT json ->> 'latestRootBlobId' AS root, json ->> 'createdAt' AS createdAt,
    json ->> '$.subagentInfo.parentAgentId' AS parent
  FROM (SELECT CAST(unhex(value) AS TEXT) AS json FROM meta WHERE key = '0')`;
/** The numbers of the root's fields. A summary's archive lists the messages that it replaced in a field 1 too. */
const [MESSAGES, WORKSPACES, ARCHIVES] = [1, 9, 13];
const EXIT_CODE = /^Exit code: (-?\d+)/;
const OUTPUT = /^Command output:\s*```\n([\s\S]*?)\n?```\s*(?:^Command completed|(?![\s\S]))/m;

function blobOf(file: string, id: string): Buffer {
  const sql = "SELECT CAST(data AS BLOB) AS data FROM blobs WHERE id = ?";
  return Buffer.from(queryDatabase<{ data?: Uint8Array }>(file, sql, id)[0]?.data ?? []);
}

const idsIn = (bytes: Buffer, field: number): string[] =>
  bytesFields(bytes, field).map((it) => it.toString("hex"));

function messageIds(file: string, root: Buffer): string[] {
  const archived = idsIn(root, ARCHIVES).map((id) => idsIn(blobOf(file, id), MESSAGES));
  // The messages just before a summary may be in its archive and after it.
  return [...archived, idsIn(root, MESSAGES)].flatMap((ids, index) => {
    const before = new Set(archived[index - 1]);
    return ids.filter((id) => !before.has(id));
  });
}

/** A command that was refused, or that goes on in the background, has no exit code. */
function resultSteps({ toolName, args }: JsonObject, result: JsonObject, isError: boolean): Step[] {
  const text = withoutSpans(
    asText(result.result) || contentText(result.experimental_content),
    "system_reminder",
  );
  const steps = callSteps(toolName, args);
  if (!isCommandTool(toolName)) return isError || /^(?:Error|Rejected)\b/i.test(text) ? [] : steps;
  const code = text.match(EXIT_CODE)?.[1];
  return code ? steps.map((it) => ({ ...it, exitCode: Number(code), output: text.match(OUTPUT)?.[1] })) : [];
}

function messageSteps(message: JsonObject, calls: Map<unknown, JsonObject>): Step[] {
  const { role, content, providerOptions } = message;
  const { isSummary, highLevelToolCallResult } = asObject(asObject(providerOptions).cursor);
  if (role === "system" || isSummary) return [];
  if (role === "user") return userMessageSteps(contentText(content));
  const parts = asList(content);
  if (role === "assistant") {
    for (const part of parts) if (part.type === "tool-call") calls.set(part.toolCallId, part);
    const said = typeof content === "string" ? content : parts.filter(({ type }) => type === "text");
    return [{ type: "reply", text: contentText(said) }];
  }
  if (role !== "tool") return [{ type: "unknown", name: `message/${asText(role)}` }];
  const { isError, output } = asObject(highLevelToolCallResult);
  const hasFailed = isError === true || (output !== undefined && !("success" in asObject(output)));
  return parts.flatMap((part) => resultSteps(calls.get(part.toolCallId) ?? {}, part, hasFailed));
}

export const cliStoreFormat: TranscriptFormat = {
  rank: 2,
  roundingMs: 60_000,
  matches: (path) => /[\\/]store\.db#[^\\/]+$/.test(path),
  open(path) {
    const [file, id] = splitDatabasePath(path);
    const [meta = {}] = queryDatabase<JsonObject>(file, META);
    const root = blobOf(file, asText(meta.root));
    const { cwd } = parseObject(textOf(join(dirname(file), "meta.json"))) ?? {};
    const folder = pathOf(cwd ?? bytesFields(root, WORKSPACES)[0]?.toString());
    const calls = new Map<unknown, JsonObject>();
    const messages = messageIds(file, root).map((it) => parseObject(blobOf(file, it).toString()) ?? {});
    const startedAt = asTime(meta.createdAt) || 0;
    const steps = messages.flatMap((message) => messageSteps(message, calls));
    // The conversation's own time is exact, and lies in the minute of its first prompt or before it.
    if (steps[0]?.at) steps[0].at = Math.max(steps[0].at, startedAt);
    const identity = { sessionId: asText(meta.parent) || id, cwd: folder, isSubagent: Boolean(meta.parent) };
    return fromSteps(CURSOR, identity, startedAt, steps);
  },
  stat(path) {
    const [file] = splitDatabasePath(path);
    const [main, log] = [file, `${file}-wal`].map((it) =>
      ifExists(() => statSync(it, { throwIfNoEntry: false })),
    );
    if (!main || !log?.size) return main;
    return {
      size: main.size + log.size,
      mtimeMs: Math.max(main.mtimeMs, log.mtimeMs),
      ctimeMs: main.ctimeMs,
    };
  },
};
