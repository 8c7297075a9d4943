// The unit files that make systemd, launchd or Windows' Task Scheduler keep the daemon running.
import { dirname, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, type System, userConfigFolder, userDataFolder } from "@lorepin/core-store/internal";
import type { DaemonInstallation } from "./context.ts";

export const UNIT_MARKER = "Written by lorepin daemon install";
const LABEL = "dev.lorepin.daemon";
const UNIT = "lorepin.service";
const TASK = "Lorepin daemon";

/** The variables that are copied into a unit file. None is a secret, since a unit file is not private. */
const INHERITED_VARIABLES = [
  "PATH",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "LANG",
  "TZ",
  "NODE_EXTRA_CA_CERTS",
  "DO_NOT_TRACK",
];

export interface ServiceManager {
  name: string;
  /** The encoding that it reads its file in, if that is not UTF-8. */
  encoding?: "utf16le";
  file(env: Env): string;
  text(program: DaemonInstallation, env: Env): string;
  /** Whether the service must be stopped before it can be started again. */
  stopsFirst?: true;
  start(file: string, env: Env): string[][];
  stop(env: Env): string[][];
  /** What makes it forget the service, where removing the file does not. */
  remove?(env: Env): string[][];
}

const commandOf = ({ node, cli }: DaemonInstallation): string[] => [node, cli, "daemon", "run", "--quiet"];

const variablesOf = (env: Env): [string, string][] =>
  INHERITED_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : []));

/** Quotes a value for systemd, which reads C escapes inside quotes, and % as a specifier anywhere. */
const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("%", "%%")}"`;

const systemd: ServiceManager = {
  name: "systemd",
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
  name: "launchd",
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

/** Task names are shared by all the users of a machine. */
const taskName = (env: Env): string => `${TASK} ${env.USERNAME ?? ""}`.trim();
const schtasks = (verb: string, env: Env, ...args: string[]): string[] => [
  "schtasks",
  verb,
  "/tn",
  taskName(env),
  ...args,
];

/** The task's triggers and its action belong to this user, which needs no administrator. */
const taskUser = ({ USERDOMAIN, USERNAME }: Env): string =>
  xml("UserId", [USERDOMAIN, USERNAME].filter(Boolean).join("\\"));

const taskScheduler: ServiceManager = {
  name: "Task Scheduler",
  encoding: "utf16le",
  file: (env) => join(userDataFolder(env), "daemon", "task.xml"),
  // Task Scheduler does not restart a program that ends, so it tries every five minutes, unless the task is running.
  // Without `conhost --headless`, Node would have a console window for as long as it runs.
  text: (program, env) => `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>${xml("Description", `${UNIT_MARKER}: automations, git activity and indexes`)}</RegistrationInfo>
  <Triggers>
    <LogonTrigger>${taskUser(env)}</LogonTrigger>
    <TimeTrigger>
      <Repetition><Interval>PT5M</Interval></Repetition>
      <StartBoundary>2026-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="User">${taskUser(env)}<LogonType>InteractiveToken</LogonType><RunLevel>LeastPrivilege</RunLevel></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>%SystemRoot%\\System32\\conhost.exe</Command>
      ${xml("Arguments", ["--headless", ...commandOf(program).map((it) => `"${it}"`)].join(" "))}
    </Exec>
  </Actions>
</Task>
`,
  stopsFirst: true,
  start: (file, env) => [schtasks("/create", env, "/xml", file, "/f"), schtasks("/run", env)],
  stop: (env) => [schtasks("/end", env)],
  remove: (env) => [schtasks("/delete", env, "/f")],
};

export const MANAGERS = { systemd, launchd, schtasks: taskScheduler };

/** The service manager that a system has. */
export function managerOn(system: System): keyof typeof MANAGERS {
  if (system === "win32") return "schtasks";
  return system === "darwin" ? "launchd" : "systemd";
}
