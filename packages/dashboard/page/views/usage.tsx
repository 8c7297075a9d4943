import { formatRoughly, percent } from "@lorepin/core-store/figures";
import { formatCost, promptTokens } from "@lorepin/telemetry/figures";
import type { JSX } from "preact";
import { useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import type { Route } from "../data/route.ts";
import { Heading, Loaded, Tabs } from "../ui/common.tsx";
import { AgentPanel, CallsPanel, InjectedPanel, OutlinePanel, type UsageProps } from "./usage-panels.tsx";

/** Without this, Excel reads a CSV file in the system's code page and garbles accents. */
const BYTE_ORDER_MARK = "\ufeff";
const PERIODS = ["7", "30", "90"].map((days): [string, string] => [days, `${days} days`]);
const SCOPES: [string, string][] = [
  ["", "This project"],
  ["all", "All"],
];

function Tiles({ usage: { agents, own, injected } }: UsageProps): JSX.Element {
  const { cacheHitRate, outputTokens } = agents.total;
  const tiles = [
    ["Agents' tokens", formatRoughly(promptTokens(agents.total) + outputTokens), "measured"],
    ["Input from the cache", cacheHitRate === null ? "–" : percent(cacheHitRate), "measured"],
    ["Agents' cost", formatCost(agents.total), "estimated"],
    ["Lorepin's own cost", formatCost(own.total), "estimated"],
    ["Tokens told unasked", formatRoughly(injected.total.estimatedTokens), "estimated"],
  ];
  return (
    <dl class="tiles">
      {tiles.map(([name, value, basis]) => (
        <div key={name} class="panel">
          <dt>{name}</dt>
          <dd>
            {value} <span>{basis}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function save(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text])),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function UsageView({ route }: { route: Route }): JSX.Element {
  const { days = "30", show = "" } = route;
  const [input, act] = [{ days: Number(days), all: show === "all" }, useAction()];
  const download = async (format: string): Promise<void> => {
    const answer = await act("usage", { ...input, csv: format === "csv" }, "");
    if (!answer) return;
    const text = format === "csv" ? BYTE_ORDER_MARK + answer.text : JSON.stringify(answer.data, null, 2);
    save(`lorepin-usage.${format}`, `${text}\n`);
  };
  return (
    <>
      <Heading title="Usage" about="What your agents and Lorepin used, and what that would cost.">
        <Tabs label="Projects" options={SCOPES} chosen={show} to={(it) => ({ ...route, show: it })} />
        <Tabs label="Days" options={PERIODS} chosen={days} to={(it) => ({ ...route, days: it })} />
        {["csv", "json"].map((format) => (
          <button
            key={format}
            type="button"
            aria-label={`Download ${format.toUpperCase()}`}
            onClick={() => download(format)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </Heading>
      <Loaded query={useQuery("usage", input, { keepsLast: true, atMostEveryMs: 15_000 })}>
        {(usage) => (
          <div class="stack">
            <Tiles usage={usage} />
            <AgentPanel usage={usage} />
            <CallsPanel usage={usage} />
            <div class="halves">
              <InjectedPanel usage={usage} />
              <OutlinePanel usage={usage} />
            </div>
            <p class="dim small">
              Costs are estimated by the prices of {usage.pricesAsOf} or your own, whatever a subscription
              covers. Tokens marked “est.” are one for four characters. All else is measured.
            </p>
          </div>
        )}
      </Loaded>
    </>
  );
}
