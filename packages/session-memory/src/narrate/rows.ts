import type { Layout } from "@lorepin/core-store/internal";
import type { Narration } from "../sessions/narratives.ts";

/** Lays out a model's summary for a terminal, set apart from the facts and with the model's name. */
export function narrationRows({ narrative, modelFailure }: Narration, layout: Layout): string[] {
  if (!narrative)
    return layout.row("Model", modelFailure ? layout.text(`No summary. ${modelFailure}`, 6, "yellow") : []);
  return [
    ...layout.row("Summary", [
      ...layout.text(narrative.summary),
      ...layout.text(`Written by ${narrative.model}`, 1, "dim"),
    ]),
    ...layout.row("Decided", layout.bullets(narrative.decisions)),
    ...layout.row("Questions", layout.bullets(narrative.openQuestions)),
  ];
}
