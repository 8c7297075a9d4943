import type { Operation } from "@lorepin/core-store";
import { trackGit } from "@lorepin/git-tracker";
import type * as z from "zod";

/** Git's events come in first, so that the log is whole and in order, and a renamed branch has its state. */
export const afterGit = <Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  when: (input: z.output<Input>) => boolean = () => true,
): Operation<Input, Output> => ({
  ...operation,
  async run(context, input) {
    if (when(input)) await trackGit(context.project());
    return operation.run(context, input);
  },
});
