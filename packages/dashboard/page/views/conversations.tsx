import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useQuery } from "../data/live.ts";
import { conversationHref, navigate, type Route } from "../data/route.ts";
import { Ago, Badge, Branch, Empty, Heading, Loaded } from "../ui/common.tsx";
import { formFields } from "../ui/dialog.tsx";
import { Reader } from "./conversation.tsx";

const STEP = 50;

function ConversationList(): JSX.Element {
  const [limit, setLimit] = useState(STEP);
  return (
    <Loaded query={useQuery("conversations list", { limit: limit + 1 }, { keepsLast: true })}>
      {(found) =>
        found.length === 0 ? (
          <Empty
            title="No conversations yet"
            hint="Work with a coding agent here, and they appear by themselves."
          />
        ) : (
          <div class="entries reader">
            <ul aria-label="The conversations">
              {found.slice(0, limit).map(({ id, shortId, title, clientName, branch, endedAt }) => (
                <li key={id}>
                  <a href={conversationHref(id)}>
                    <p class="strong">{title}</p>
                    <p class="meta">
                      <Badge tone="info">{clientName}</Badge>
                      <Branch name={branch} />
                      <span class="path">{shortId}</span>
                      {endedAt && <Ago at={endedAt} />}
                    </p>
                  </a>
                </li>
              ))}
            </ul>
            {found.length > limit && (
              <button type="button" class="more" onClick={() => setLimit(limit + STEP)}>
                Show older
              </button>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

function openById(event: SubmitEvent): void {
  event.preventDefault();
  navigate({ view: "conversations", id: formFields(event).id?.trim() });
}

export const ConversationsView = ({ route: { id, near, show } }: { route: Route }): JSX.Element => (
  <>
    <Heading title="Conversations" about="What was said and done with coding agents in this project.">
      <form class="row" onSubmit={openById}>
        <input
          name="id"
          aria-label="The id of a conversation, a message or a commit"
          placeholder="An id or a commit"
          autocomplete="off"
          required
        />
        <button type="submit">Open</button>
      </form>
    </Heading>
    {id ? (
      <Reader key={`${id} ${near} ${show}`} id={id} near={near} end={show === "end"} />
    ) : (
      <ConversationList />
    )}
  </>
);
