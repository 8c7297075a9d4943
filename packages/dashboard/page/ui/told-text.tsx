import type { ComponentChildren, JSX } from "preact";
import { conversationHref } from "../data/route.ts";

const ID = /([\w-]{8,})/;

function withLinks(line: string, conversations: string[]): ComponentChildren {
  return line.split(ID).map((part, index) => {
    const id = index % 2 === 1 && conversations.find((it) => it.startsWith(part));
    return id ? (
      <a key={index} href={conversationHref(id)}>
        {part}
      </a>
    ) : (
      part
    );
  });
}

/** Shows the exact text that an agent is told. Only weight and colour change, and the ids of `conversations` are links. */
export function ToldText({
  text,
  conversations = [],
}: {
  text: string;
  conversations?: string[];
}): JSX.Element {
  const kindOf = (line: string, index: number): string => {
    if ((index < 2 && text.startsWith("<")) || line.startsWith("</")) return "dim";
    if (line.startsWith("- ")) return "item";
    return /^.{1,90}:\n$/.test(line) ? "label" : "";
  };
  return (
    <pre class="brief">
      {text.split(/(?<=\n)/).map((line, index) => (
        <span key={index} class={kindOf(line, index)}>
          {withLinks(line, conversations)}
        </span>
      ))}
    </pre>
  );
}
