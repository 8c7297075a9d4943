import { plural } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { type Checkout, checkoutsOf, findCheckout } from "../data/checkouts.ts";
import { IDLE, LiveContext, useQuery } from "../data/live.ts";
import { href } from "../data/route.ts";
import { Ago, Badge, Branch, Empty, Heading, Loaded, Notice } from "../ui/common.tsx";

/** Change polling covers only the current project, so this view reloads on its own timer. */
const RELOAD_MS = 4000;

type Card = ApiOutputs["projects"][number];

function ProjectStats({ glance }: { glance: NonNullable<Card["glance"]> }): JSX.Element {
  const {
    description,
    focus,
    branch,
    languages,
    isPaused,
    openTodos,
    runningTasks,
    tasksToReview,
    lastEvent,
  } = glance;
  return (
    <>
      {description && <p class="clamp">{description}</p>}
      {focus && (
        <p class="clamp">
          <span class="dim">Focus:</span> {focus}
        </p>
      )}
      <p class="meta">
        <Branch name={branch} />
        {languages[0] && <Badge>{languages[0]}</Badge>}
        {isPaused && <Badge tone="warn">paused</Badge>}
        {openTodos > 0 && <Badge>{plural(openTodos, "todo")}</Badge>}
        {runningTasks > 0 && <Badge tone="info">{runningTasks} running</Badge>}
        {tasksToReview > 0 && <Badge tone="warn">{tasksToReview} to review</Badge>}
      </p>
      {lastEvent && (
        <p class="last small dim">
          <Ago at={lastEvent.at} />: {lastEvent.message}
        </p>
      )}
    </>
  );
}

function ProjectCard({ card, checkouts }: { card: Card; checkouts: Checkout[] }): JSX.Element {
  const { name, root, missing, glance, fault } = card;
  const link = (project: string): JSX.Element => (
    <a href={href({ project, view: "brief" })}>{findCheckout(checkouts, project).label}</a>
  );
  return (
    <li class="panel project">
      <h2>{missing ? name : link(root)}</h2>
      <p class="path dim">{root}</p>
      {glance && <ProjectStats glance={glance} />}
      {glance && glance.worktrees.length > 0 && (
        <ul class="worktrees" aria-label={`Worktrees of ${name}`}>
          {glance.worktrees.map((it) => (
            <li key={it.root} class="meta">
              <span>Worktree</span> {link(it.root)} <Branch name={it.branch} />
            </li>
          ))}
        </ul>
      )}
      {fault && <Notice tone="bad" text={fault} />}
      {missing && (
        <Notice text="It is no longer there. If it was moved, run `lorepin projects` in its new folder." />
      )}
    </li>
  );
}

const lastActive = ({ glance }: Card): number => Date.parse(glance?.lastEvent?.at ?? "") || 0;

function cardList(cards: Card[]): JSX.Element {
  if (cards.length === 0)
    return (
      <Empty
        title="No projects yet"
        hint="Run `lorepin init` in a repository, or `lorepin projects` in one that has Lorepin already."
      />
    );
  const checkouts = checkoutsOf(cards);
  return (
    <ul class="cards">
      {cards
        .toSorted((a, b) => lastActive(b) - lastActive(a))
        .map((card) => (
          <ProjectCard key={card.root} card={card} checkouts={checkouts} />
        ))}
    </ul>
  );
}

const Cards = (): JSX.Element => <Loaded query={useQuery("projects")}>{cardList}</Loaded>;

/** The list is asked for without a project, so that it also loads when the chosen one is gone. */
export function ProjectsView(): JSX.Element {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setVersion((it) => it + 1), RELOAD_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <LiveContext.Provider value={{ ...IDLE, version }}>
      <Heading
        title="All projects"
        about="Every repository on this machine that uses Lorepin, the latest first."
      />
      <Cards />
    </LiveContext.Provider>
  );
}
