import { CLI, Sandbox } from "@lorepin/testkit";
import { compare, peakMemory, processTrial, type Trial } from "../measure.ts";
import { report } from "../report.ts";
import { projectWith, type Turn } from "./conversations.ts";

const CONVERSATIONS = 2000;
const MESSAGES = 100;
const VOCABULARY = 30_000;
const COMMON = "test file error cart total change function value check order".split(" ");

/** Words are as unevenly common as in real text: the first ten are each in a fifth to most of the messages. */
function* conversations(): Generator<Turn[]> {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const word = (): string => {
    const rank = Math.floor(VOCABULARY ** random()) - 1;
    return (
      COMMON[rank] ??
      rank
        .toString(26)
        .replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)] ?? "")
        .padStart(4, "z")
    );
  };
  for (let n = 0; n < CONVERSATIONS; n++) {
    yield Array.from({ length: MESSAGES }, (_, index) => ({
      at: Date.now() - (CONVERSATIONS - n) * 3_600_000 + index * 1000,
      text: Array.from({ length: 10 + Math.floor(random() * 50) }, word).join(" "),
      isUser: index % 2 === 0,
    }));
  }
}

export async function recallSpeed(): Promise<void> {
  using box = new Sandbox();
  console.error("Making a project with 200,000 messages in 2,000 conversations.");
  const { repo } = projectWith(box, "talkative", conversations());
  const { seconds, megabytes } = peakMemory(repo, [CLI, "recall", "cart"]);
  report({
    name: "First recall, which indexes",
    value: megabytes,
    digits: 0,
    unit: " MB",
    detail: `${seconds.toFixed(0)} s`,
  });
  const recall = (...args: string[]): Trial =>
    processTrial(repo, [CLI, "recall", "--json", ...args], "", (output) => JSON.parse(output).length === 10);
  await compare(repo, [
    ["recall, two rare words", 8, recall("zzbq zcde")],
    [
      "recall, six very common words",
      8,
      recall("why does the test file change the cart total with an error"),
    ],
    ["recall, with filters", 8, recall("cart total error", "--kind", "user", "--since", "30d")],
  ]);
}
