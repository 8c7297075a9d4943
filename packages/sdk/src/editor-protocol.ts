// The RPC interface between an editor's extension and the Lorepin process that it starts.
import type { ErrorCode, Feature, Load, Operation, Outcome } from "@lorepin/core-store";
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

/** "declined" means that the operation asked a question, and the user said no. A thrown error would lose its code. */
export type EditorAnswer = Outcome<unknown> | "declined" | { code: ErrorCode; problem: string };

/** The methods that the extension calls on the Lorepin process. */
export interface EditorProcess {
  run(name: string, cwd: string, input: object): Promise<EditorAnswer>;
}

/** The methods that the Lorepin process calls on the extension. */
export interface EditorExtension {
  confirm(question: string): Promise<boolean>;
}
