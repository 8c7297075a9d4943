import { automationOperations } from "@lorepin/automations/operations";
import { afterGit } from "../after-git.ts";
import { handlers } from "./wiring.ts";

const plain = automationOperations(handlers);

export const { list, services, runs, resume, run } = plain;
export const fire = afterGit(plain.fire);
