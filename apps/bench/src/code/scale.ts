// Go's standard library, as a repository of more than 10,000 files.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CLI, ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { compare, peakMemory, processTrial, type Trial } from "../measure.ts";
import { promptHookSpeed } from "../prompt-hook.ts";
import { report } from "../report.ts";

const REPORT = `Server closes an idle keep-alive connection while a request is being written
We run a reverse proxy with a custom Transport and MaxIdleConnsPerHost set to 100. Under load, about one request in
ten thousand fails with the error below, though the backend is healthy and its logs show nothing. It started after we
lowered IdleConnTimeout. The request has a body, so it is not retried. We expected the client to notice that the
connection was closed, and to dial a new one instead of returning the error to the caller.

http: server closed idle connection
goroutine 51 [running]:
net/http.(*persistConn).readLoop(0xc000132000)
	/usr/local/go/src/net/http/transport.go:2261 +0x1a5`;

/** Each file has an earlier conversation with its prompt. */
const TASKS = {
  "net/http/transport.go": REPORT,
  "net/url/url.go": "ParseRequestURI accepts a host with a space in it, and should return an error",
  "encoding/json/decode.go":
    "When a number overflows, the JSON decoder should say which field it was reading",
};

function library(box: Sandbox): Folder {
  const repo = box.folder("go");
  const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  cpSync(join(goRoot, "src"), repo.path, { recursive: true, dereference: true });
  repo.git("init");
  repo.git("add", "--all");
  repo.git("commit", "--quiet", "--message", "Start");
  return repo;
}

export async function scale(): Promise<void> {
  using box = new Sandbox();
  const repo = library(box);
  const { output, megabytes, seconds } = peakMemory(box, [CLI, "index", "-C", repo.path]);
  const count = repo.git("ls-files").split("\n").length;
  const detail = `${count} files in ${seconds.toFixed(0)} s. ${output.split("\n", 1)}`;
  report({
    name: "Cold index of Go's library, memory",
    value: megabytes,
    unit: " MB",
    digits: 0,
    atMost: 600,
    detail,
  });
  const command = (args: string[], expected: string): Trial =>
    processTrial(repo, [CLI, ...args], "", (answer) => answer.includes(expected));
  const searchUrl = command(["search", "ParseRequestURI"], "net/url/url.go");
  let edits = 0;
  await compare(repo, [
    ["search, an identifier", 12, searchUrl],
    [
      "search, a question",
      12,
      command(["search", "how does the server handle a request with chunked encoding"], "net/http/"),
    ],
    ["search, a bug report", 12, command(["search", REPORT], "net/http/transport.go")],
    ["read, a large file's outline", undefined, command(["read", "net/http/server.go"], "ListenAndServe")],
  ]);
  const afterEdit: Trial = () => {
    repo.write("net/url/url.go", `${repo.read("net/url/url.go")}// ${++edits}\n`);
    return searchUrl();
  };
  await compare(repo, [["search, right after an edit", undefined, afterEdit]]);
  for (const [path, prompt] of Object.entries(TASKS)) {
    new ClaudeSession(repo, { daysAgo: 1 })
      .user(prompt)
      .write(path, `${repo.read(path)}// ${++edits}\n`)
      .reply("Done.");
    repo.commit(`Change ${path}`);
  }
  repo.lorepin("init", "--no-install", "--no-instructions");
  await promptHookSpeed(repo, "Go's library", Object.values(TASKS), 3);
}
