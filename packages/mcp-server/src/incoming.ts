// Checks each message before the SDK sees it. The SDK ends a connection at a large one, and leaves a malformed one unanswered.
import { ProtocolErrorCode, parseJSONRPCMessage, type RequestId } from "@modelcontextprotocol/server";
import * as z from "zod";
import { EnvelopeScanner } from "./envelope.ts";

export interface RejectedMessage {
  response: { jsonrpc: "2.0"; id: RequestId | null; error: { code: number; message: string } };
  /** JSON-RPC allows no answer to a notification or a response, and a blank line needs none. */
  expectsAnswer: boolean;
}

export type CheckedMessage = { text: string; message: unknown } | RejectedMessage;

const { InvalidRequest, ParseError } = ProtocolErrorCode;
const withId = z.object({ id: z.union([z.string(), z.number()]) });

function reject(envelope: unknown, code: number, message: string): RejectedMessage {
  const fields: Record<string, unknown> = Object(envelope);
  const isResponse = !("method" in fields) && ("result" in fields || "error" in fields);
  const isNotification = typeof fields.method === "string" && !("id" in fields);
  // A response's id is one that the server chose, and the client may be using the same for a request.
  const id = isResponse ? null : (withId.safeParse(envelope).data?.id ?? null);
  return {
    response: { jsonrpc: "2.0", id, error: { code, message } },
    expectsAnswer: !isResponse && !isNotification,
  };
}

function check(text: string, allowsBatch: boolean): CheckedMessage {
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    const scanner = new EnvelopeScanner();
    scanner.write(Buffer.from(text));
    const rejection = reject(scanner.envelope(), ParseError, "The message is not valid JSON.");
    return text ? rejection : { ...rejection, expectsAnswer: false };
  }
  if (Array.isArray(message)) {
    if (allowsBatch) return { text, message };
    return reject(message, InvalidRequest, "Send one message on each line, not a batch.");
  }
  try {
    parseJSONRPCMessage(message);
    return { text, message };
  } catch {
    return reject(message, InvalidRequest, "The message is not valid JSON-RPC 2.0.");
  }
}

/** Collects the bytes of one message. Past the limit it drops them, and keeps only enough to answer with an error. */
export class MessageBuffer {
  readonly #maxBytes: number;
  readonly #chunks: Uint8Array[] = [];
  #bytes = 0;
  #overflow: EnvelopeScanner | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get isTooLarge(): boolean {
    return this.#overflow !== undefined;
  }

  write(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes > this.#maxBytes) this.markTooLarge();
    if (this.#overflow) for (const held of this.#chunks.splice(0)) this.#overflow.write(held);
  }

  /** For a message whose size is announced before its bytes. */
  markTooLarge(): void {
    this.#overflow ??= new EnvelopeScanner();
  }

  finish({ allowsBatch }: { allowsBatch: boolean }): CheckedMessage {
    if (this.#overflow) {
      const problem = `The message is over the limit of ${this.#maxBytes / 2 ** 20} MB. Send less at a time.`;
      return reject(this.#overflow.envelope(), InvalidRequest, problem);
    }
    return check(Buffer.concat(this.#chunks).toString().trim(), allowsBatch);
  }
}
