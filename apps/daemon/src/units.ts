// The unit files that make systemd or launchd keep the daemon running.
import { dirname, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, userConfigFolder } from "@lorepin/core-store/internal";
import type { DaemonInstallation } from "./context.ts";

export const UNIT_MARKER = "Written by lorepin daemon install";
const LABEL = "dev.lorepin.daemon";
const UNIT = "lorepin.service";

/** The variables that are copied into a unit file. None is a secret, since a unit file is not private. */
const INHERITED_VARIABLES = [
  "PATH",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "LANG",
  "TZ",
  "NODE_EXTRA_CA_CERTS",
  "DO_NOT_TRACK",
];

export interface ServiceManager {
  file(env: Env): string;
  text(program: DaemonInstallation, env: Env): string;
  /** Whether the service must be stopped before it can be started again. */
  stopsFirst?: true;
  start(file: string): string[][];
  stop(): string[][];
}

const commandOf = ({ node, cli }: DaemonInstallation): string[] => [node, cli, "daemon", "run", "--quiet"];

const variablesOf = (env: Env): [string, string][] =>
  INHERITED_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : []));

/** Quotes a value for systemd, which reads C escapes inside quotes, and % as a specifier anywhere. */
const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("%", "%%")}"`;

const systemd: ServiceManager = {
  file: (env) => join(dirname(userConfigFolder(env)), "systemd", "user", UNIT),
  // The command starts with `env`, since systemd refuses a program whose path has a quote in it.
  text: (program, env) => `# ${UNIT_MARKER}
[Unit]
Description=Lorepin: automations, git activity and indexes

[Service]
ExecStart=/usr/bin/env ${commandOf(program)
    .map((it) => quoted(it).replaceAll("$", () => "$$"))
    .join(" ")}
${variablesOf(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}\n`)
  .join("")}Restart=on-failure
RestartSec=10
KillMode=mixed

[Install]
WantedBy=default.target
`,
  start: () =>
    [["daemon-reload"], ["enable", UNIT], ["restart", UNIT]].map((args) => ["systemctl", "--user", ...args]),
  stop: () => [["systemctl", "--user", "disable", "--now", UNIT]],
};

const xml = (tag: string, text: string): string =>
  `<${tag}>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</${tag}>`;

const domain = (): string => `gui/${process.getuid?.()}`;

const launchd: ServiceManager = {
  file: (env) => join(homeFolder(env), "Library", "LaunchAgents", `${LABEL}.plist`),
  text: (program, env) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- ${UNIT_MARKER} -->
<plist version="1.0">
<dict>
  <key>Label</key>${xml("string", LABEL)}
  <key>ProgramArguments</key>
  <array>${commandOf(program)
    .map((it) => xml("string", it))
    .join("")}</array>
  <key>EnvironmentVariables</key>
  <dict>${variablesOf(env)
    .map(([name, value]) => xml("key", name) + xml("string", value))
    .join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
</dict>
</plist>
`,
  stopsFirst: true,
  start: (file) => [["launchctl", "bootstrap", domain(), file]],
  stop: () => [["launchctl", "bootout", `${domain()}/${LABEL}`]],
};

export const MANAGERS = { systemd, launchd };
