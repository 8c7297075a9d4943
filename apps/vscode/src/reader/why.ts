// The requests, commits and notes behind some lines, as a page.
import { plural, shortSha } from "@lorepin/core-store/internal";
import type { EngineResult } from "../engine.ts";
import type { EditorProject } from "../project.ts";
import { joinFacts, timeOf } from "./conversation.ts";
import { type Html, html } from "./html.ts";
import type { LinkTo } from "./panels.ts";

type Why = EngineResult<"why">["data"];

const section = (title: string, items: Html[], omitted: number): Html | false =>
  items.length > 0 &&
  html`<h2>${title}</h2>${items}
    ${omitted > 0 && html`<p class="dim">And ${omitted} more. Select fewer lines to see them.</p>`}`;

const lineCount = (ranges: Why["lines"]): string =>
  plural(
    ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0),
    "line",
  );

export function whyPage(why: Why, subject: string, { root, label }: EditorProject, link: LinkTo): Html {
  const { path, conversations, commits, notes, uncommitted, isShallow, omitted } = why;
  const requests = conversations.flatMap(({ id, at, branch, requests }) =>
    requests.map(
      ({ request, goal, agreedTo, message, lines }) => html`<article class="request">
        <p class="typed">${request ?? "The request was not recorded."}</p>
        ${agreedTo && html`<p>You agreed to: ${agreedTo}</p>`}
        ${goal && html`<p class="dim">It began with: ${goal}</p>`}
        <p>${link("Read the conversation", "lorepin.conversation.show", { root, id: message ?? id })}
          <span class="dim">${joinFacts(lineCount(lines), timeOf(at), branch)}</span></p></article>`,
    ),
  );
  const noteItems = notes.map(
    ({ id, text, state }) => html`<p>${state !== "current" && html`<b class="failed">Stale:</b>`} ${text}
      ${link("Show the note", "lorepin.note.show", { root, id })}</p>`,
  );
  const commitItems = commits.map(
    ({ sha, subject, author, at, lines }) => html`<p><code>${shortSha(sha)}</code> ${subject}
      <span class="dim">${joinFacts(lineCount(lines), author, timeOf(at))}</span></p>`,
  );
  return html`<h1>Why ${subject}</h1><p class="dim">${joinFacts(label, path)}</p>
    ${section("Asked for", requests, omitted.conversations) || html`<p>No recorded conversation is known to have written this.</p>`}
    ${section("Notes", noteItems, omitted.notes)}
    ${section("Commits", commitItems, omitted.commits)}
    ${uncommitted.length > 0 && html`<p class="dim">Not committed: ${lineCount(uncommitted)}.</p>`}
    ${isShallow && html`<p class="dim">This clone is shallow, so a line may be older than its commit.</p>`}`;
}
