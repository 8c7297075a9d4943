// A real Ollama server from conda-forge, with a model that is small enough to run anywhere.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Folder } from "@lorepin/testkit";
import { clientFolder, installFromConda } from "./clients.ts";

const VERSION = "0.24.0";
const SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FILES = [
  "config.json",
  "model.safetensors",
  "tokenizer.json",
  "tokenizer_config.json",
  "special_tokens_map.json",
];

const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0
`;

const folder = clientFolder("ollama", VERSION);
const [program, weights] = [join(folder, "env", "bin", "ollama"), join(folder, "model")];

export async function installOllama(): Promise<void> {
  if (existsSync(join(weights, "Modelfile"))) return;
  installFromConda(join(folder, "env"), `ollama=${VERSION}=cpu*`);
  mkdirSync(weights, { recursive: true });
  for (const name of FILES) {
    const response = await fetch(
      `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${SOURCE}/resolve/main/${name}`,
    );
    if (!response.ok || !response.body)
      throw new Error(`${name} of ${SOURCE} could not be fetched (${response.status}).`);
    await writeFile(join(weights, name), response.body);
  }
  writeFileSync(join(weights, "Modelfile"), MODELFILE);
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}

/** It keeps its files in the folder's home, and has the model as "smol". */
export async function startOllama({ env: own }: Folder): Promise<AsyncDisposable & { url: string }> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { ...own, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const server = spawn(program, ["serve"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "exit");
  const isListening = Promise.withResolvers<void>();
  server.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => text.includes("Listening on") && isListening.resolve());
  await Promise.race([isListening.promise, ended]);
  execFileSync(program, ["create", "smol"], { cwd: weights, env, stdio: "pipe" });
  return {
    url,
    async [Symbol.asyncDispose]() {
      server.kill();
      await ended;
    },
  };
}
