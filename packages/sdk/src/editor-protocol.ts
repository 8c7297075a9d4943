// What an editor's extension and Lorepin's process can ask of each other.
import type { Feature, Load, Operation, Outcome } from "@lorepin/core-store";
import type * as z from "zod";
import type { StandardFeature } from "./standard-features.ts";
import type { views } from "./views/feature.ts";

/** The operations that the editor's process adds. */
export type EditorOperations = {
  dashboard: Load<Operation<z.ZodObject, { url: string }>>;
  "daemon status": Load<Operation>;
};

/** Any one of the features that an editor can use. */
export type EditorFeature = StandardFeature | typeof views | Feature<EditorOperations>;

/** What the extension calls. */
export interface EditorProcess {
  run(name: string, cwd: string, input: object): Promise<Outcome<unknown>>;
}

/** What the process calls. */
export interface EditorExtension {
  confirm(question: string): Promise<boolean>;
}
