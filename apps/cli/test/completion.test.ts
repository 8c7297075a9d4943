import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test.each(["bash", "zsh", "fish"])("%s completes commands, options and choices", (shell) => {
  using box = new Sandbox();
  const script = box.write("script", box.lorepin("completion", shell));
  const complete = (line: string) => {
    const words = `COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}; _lorepin; echo "\${COMPREPLY[@]}"`;
    const programs = {
      bash: `source ${script}; ${words}`,
      zsh: `compdef() { :; }; source ${script}; emulate -L ksh; ${words}`,
      fish: `source ${script}; complete -C '${line}'`,
    };
    return box.run(shell, ["-c", programs[shell]]).stdout.split(/\s+/);
  };
  expect(complete("lorepin tod")).toContain("todo");
  expect(complete("lorepin --json todo add --pri")).toContain("--priority");
  expect(complete("lorepin install cur")).toContain("cursor");
});
