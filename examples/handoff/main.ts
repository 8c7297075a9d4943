// node handoff/main.ts <a transcript of a coding agent>
import { openLorepin } from "@lorepin/sdk";

const [transcript] = process.argv.slice(2);
const lorepin = await openLorepin({ cwd: process.cwd() });

// Without a transcript, this gives the hand-off of the project's last conversation.
const { text, warnings } = await lorepin.run("handoff", { transcript });
console.log([text, ...warnings].join("\n"));
