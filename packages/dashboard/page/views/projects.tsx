import { plural } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { LiveContext, useQuery } from "../data/live.ts";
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

const ProjectCard = ({ card: { name, root, here, missing, glance, fault } }: { card: Card }): JSX.Element => (
  <li class="panel project">
    <h2>{missing ? name : <a href={href({ project: here ?? root, view: "brief" })}>{name}</a>}</h2>
    <p class="path dim">{root}</p>
    {glance && <ProjectStats glance={glance} />}
    {fault && <Notice tone="bad" text={fault} />}
    {missing && <Notice text="It is no longer there. `lorepin projects --scan` finds it if it was moved." />}
  </li>
);

const lastActive = ({ glance }: Card): number => Date.parse(glance?.lastEvent?.at ?? "") || 0;

export function ProjectsView(): JSX.Element {
  const { refresh } = useContext(LiveContext);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), RELOAD_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <Heading
        title="All projects"
        about="Every repository on this machine that uses Lorepin, the latest first."
      />
      <Loaded query={useQuery("projects")}>
        {(cards) =>
          cards.length === 0 ? (
            <Empty
              title="No projects yet"
              hint="Run `lorepin init` in a repository, or `lorepin projects --scan` to find those that have it."
            />
          ) : (
            <ul class="cards">
              {cards
                .toSorted((a, b) => lastActive(b) - lastActive(a))
                .map((card) => (
                  <ProjectCard key={card.root} card={card} />
                ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
