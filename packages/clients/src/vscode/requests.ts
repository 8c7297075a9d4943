// A chat's state has a request for each turn. What hooks add to a prompt is only in its `result`, whose text is not read.

import { asList, asObject, asText, asTime, type JsonObject } from "../json.ts";
import { type Step, settledSteps } from "../transcripts/steps.ts";
import { responseSteps } from "./response.ts";
import { pathOf } from "./workspaces.ts";

/** The values of `modelState.value`. */
const [PENDING, COMPLETE, CANCELLED, NEEDS_INPUT] = [0, 1, 2, 4];
/** The `eventKind` of a file whose edits the user undid before the next request. */
const UNDONE = 2;

/** A click on a button such as "Try Again" is a request too. */
function openingStep({ message, timestamp, isSystemInitiated, confirmation }: JsonObject): Step {
  const { text } = asObject(message);
  const at = asTime(timestamp);
  return isSystemInitiated || confirmation
    ? { type: "notice", at }
    : { type: "prompt", text: asText(text), at };
}

/** A request that was running when the window closed is given the time when it opened again, so that is not used. */
function endTime({ timestamp, modelState, result }: JsonObject): number {
  const { value, completedAt } = asObject(modelState);
  const elapsed = Number(asObject(asObject(result).timings).totalElapsed);
  return (value === COMPLETE && asTime(completedAt)) || asTime(timestamp) + elapsed;
}

function tokensStep({ requestId, modelId, promptTokens, completionTokens, result }: JsonObject): Step {
  const metadata = asObject(asObject(result).metadata);
  return {
    type: "tokens",
    key: asText(requestId),
    model: metadata.resolvedModel ?? asText(modelId).replace(/^copilot\//, ""),
    input: promptTokens ?? metadata.promptTokens,
    output: completionTokens ?? metadata.outputTokens,
  };
}

function requestSteps(request: JsonObject, next: JsonObject | undefined): Step[] {
  const { value } = asObject(request.modelState);
  const undone = asList(next?.editedFileEvents).flatMap((it) =>
    it.eventKind === UNDONE ? pathOf(it.uri) : [],
  );
  // An edit without a path gives no entry, and the steps after it keep their times.
  const done = responseSteps(request.response).map((it) =>
    it.type === "edit" && undone.includes(it.path) ? { ...it, path: "" } : it,
  );
  const isRunning = !next && (value === PENDING || value === NEEDS_INPUT);
  const steps = (isRunning ? settledSteps(done) : done).filter(({ type }) => type !== "pending");
  if (isRunning) return [openingStep(request), ...steps];
  const last = steps.at(-1);
  if (last?.type === "reply") last.at = endTime(request);
  const stop: Step[] = value === CANCELLED || request.isCanceled ? [{ type: "interruption" }] : [];
  return [openingStep(request), ...steps, tokensStep(request), ...stop];
}

/** The requests that the user has undone stay in the state until the next one is sent. */
export function chatSteps({ requests }: JsonObject): Step[] {
  if (!Array.isArray(requests)) return [{ type: "unknown", name: "chat-without-requests" }];
  const all = asList(requests);
  const steps = all.flatMap((request, index) => requestSteps(request, all[index + 1]));
  const undone = all.find(({ shouldBeRemovedOnSend: it }) => it && !asObject(it).afterUndoStop);
  const from = asTime(undone?.timestamp);
  return from ? [...steps, { type: "rewind", from }] : steps;
}
