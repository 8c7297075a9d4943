import { AGENT, PERSON } from "@lorepin/summarizer/operations/context";
import { searchOperation } from "@lorepin/summarizer/operations/search";
import { nearestIn } from "./nearest.ts";

export const search = searchOperation(PERSON, (context) => nearestIn(context, "code"));
export const agentSearch = searchOperation(AGENT, (context) => nearestIn(context, "code"));
