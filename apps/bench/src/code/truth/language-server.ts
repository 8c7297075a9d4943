// A client for the two requests of the Language Server Protocol that the ground truth needs.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { join, relative } from "node:path";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Definition, Position } from "./compiler.ts";

interface Range {
  start: { line: number; character: number };
}

interface DocumentSymbol {
  name: string;
  kind: number;
  selectionRange: Range;
  children?: DocumentSymbol[];
}

/** By the protocol's SymbolKind. Variables and fields are not sampled. */
const KINDS: Record<number, Definition["kind"]> = {
  5: "type",
  6: "method",
  7: "method",
  10: "type",
  11: "type",
  12: "function",
  14: "constant",
  23: "type",
};

export class LanguageServer {
  readonly #root: string;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #events = new EventEmitter();
  #unread = Buffer.alloc(0);
  #lastId = 0;

  constructor(root: string, [command = "", ...args]: string[]) {
    this.#root = root;
    this.#child = spawn(command, args, { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
    this.#child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    this.#child.on("exit", (code) => {
      if (!this.#child.killed) this.#events.emit("error", new Error(`${command} ended with code ${code}.`));
    });
  }

  /** With `readyLog`, this waits until the server logs a message that matches it. */
  async start(readyLog?: RegExp): Promise<void> {
    const logs = readyLog ? on(this.#events, "window/logMessage") : [];
    const uri = this.#uri("");
    await this.#request("initialize", {
      processId: process.pid,
      rootUri: uri,
      workspaceFolders: [{ uri, name: "root" }],
      capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } },
    });
    this.#send({ method: "initialized", params: {} });
    for await (const [{ params }] of logs) if (readyLog?.test(params.message)) return;
  }

  async definitions(path: string): Promise<Definition[]> {
    const flatten = (symbols: DocumentSymbol[], owner: string | null): Definition[] =>
      symbols.flatMap(({ name, kind: number, selectionRange: { start }, children = [] }) => {
        const kind = KINDS[number];
        if (!kind) return [];
        const own = { path, line: start.line + 1, column: start.character, name, owner, kind };
        return [own, ...(kind === "type" ? flatten(children, name) : [])];
      });
    const textDocument = { uri: this.#uri(path) };
    return flatten(await this.#request("textDocument/documentSymbol", { textDocument }), null);
  }

  async references({ path, line, column }: Position): Promise<Position[]> {
    const found = await this.#request<{ uri: string; range: Range }>("textDocument/references", {
      textDocument: { uri: this.#uri(path) },
      position: { line: line - 1, character: column },
      context: { includeDeclaration: false },
    });
    return found.map(({ uri, range: { start } }) => ({
      path: relative(this.#root, fileURLToPath(uri)),
      line: start.line + 1,
      column: start.character,
    }));
  }

  stop(): void {
    this.#child.kill();
  }

  #uri(path: string): string {
    return pathToFileURL(join(this.#root, path)).href;
  }

  async #request<Item>(method: string, params: object): Promise<Item[]> {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const [{ result, error }] = await once(this.#events, String(id));
    if (error) throw new Error(`${method} failed for ${JSON.stringify(params)}: ${error.message}`);
    return result ?? [];
  }

  #send(message: object): void {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #receive(chunk: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    for (;;) {
      const header = /^Content-Length: (\d+).*?\r\n\r\n/s.exec(this.#unread.toString("latin1", 0, 200));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (!header || this.#unread.length < end) return;
      const message = JSON.parse(this.#unread.toString("utf8", header[0].length, end));
      this.#unread = this.#unread.subarray(end);
      // A server's own requests, such as for a progress bar, only need an answer.
      if (message.method && message.id !== undefined) this.#send({ id: message.id, result: null });
      else this.#events.emit(message.method ?? String(message.id), message);
    }
  }
}
