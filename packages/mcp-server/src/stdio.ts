import { Transform } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { type AnswerHook, hookResponse } from "./hook-calls.ts";
import { MessageBuffer } from "./incoming.ts";

const MAX_BYTES = 10 * 2 ** 20;
const NEWLINE = 0x0a;

/** Passes on the lines that are valid messages, and answers the others, and hooks, itself. */
function validLines(onRejected: (problem: string) => void, answerHook?: AnswerHook): Transform {
  let line = new MessageBuffer(MAX_BYTES);
  return new Transform({
    // Each line reaches the SDK as a chunk of its own.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      let [start, answers] = [0, ""];
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        line.write(chunk.subarray(start, end));
        const checked = line.finish({ allowsBatch: false });
        [line, start] = [new MessageBuffer(MAX_BYTES), end + 1];
        const hook = "text" in checked && answerHook && hookResponse(checked.message, answerHook);
        if (hook) void hook.then((response) => process.stdout.write(`${JSON.stringify(response)}\n`));
        else if ("text" in checked) this.push(`${checked.text}\n`);
        else if (checked.expectsAnswer) answers += `${JSON.stringify(checked.response)}\n`;
        else onRejected(checked.response.error.message);
      }
      line.write(chunk.subarray(start));
      // Reading waits for the write, so that answers cannot pile up for a client that does not read them.
      if (answers) process.stdout.write(answers, () => done());
      else done();
    },
  });
}

/** The SDK's transport, which goes on serving after a message that is too large or malformed. */
export class CheckedStdioTransport extends StdioServerTransport {
  readonly #lines: Transform;

  constructor(answerHook?: AnswerHook) {
    const lines = validLines(
      (problem) => this.onerror?.(new Error(`A line was skipped. ${problem}`)),
      answerHook,
    );
    super(lines, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY });
    this.#lines = lines;
  }

  override async start(): Promise<void> {
    await super.start();
    process.stdin.on("error", (error) => this.#lines.destroy(error)).pipe(this.#lines);
  }

  override async close(): Promise<void> {
    // The process could not exit while it still read its input.
    process.stdin.unpipe(this.#lines).pause();
    await super.close();
  }
}
