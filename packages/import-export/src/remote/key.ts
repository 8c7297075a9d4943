// The key that all of a user's machines share.
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { type Env, LorepinError, refusal } from "@lorepin/core-store";
import { ifExists, lock, readDocument, userDataFolder } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import type { Cipher } from "./age.ts";

const LOCK_MS = 10_000;

export interface RemoteKey extends Cipher {
  /** The key as age writes it. */
  text: string;
  /** Tells keys apart, and reveals nothing of them. */
  id: string;
  /** Stands for a name on the remote. Without the key, not even a guess at the name can be checked. */
  tag(name: string): string;
}

/** It is not in the config folder, since people commit that with their dotfiles. */
export const keyFile = (env: Env): string => join(userDataFolder(env), "remote.key");

/** Reads a key as people paste it: with space around it, in quotes, or in a file with age's comments. */
export async function parseKey(given: string, source: string): Promise<RemoteKey> {
  const found = new Set(given.toUpperCase().match(/AGE-SECRET-KEY-1\w+/g));
  const [text = ""] = found.size === 1 ? found : [];
  const { cipherFor } = await import("./age.ts");
  // The library's error would quote the key, so it is not passed on.
  const cipher = await cipherFor(text).catch(() => {
    throw new LorepinError("WRONG_KEY", `${source} does not hold one whole key.`, {
      hint: "Copy all of the line that `lorepin remote key` prints on your other machine. It starts with AGE-SECRET-KEY-1.",
    });
  });
  const tag = (name: string): string => createHmac("sha256", text).update(name).digest("hex").slice(0, 12);
  return { ...cipher, text, id: tag("key"), tag };
}

/** The key in the environment, or else the saved one. */
export async function findKey(env: Env): Promise<RemoteKey | undefined> {
  if (env.LOREPIN_REMOTE_KEY) return parseKey(env.LOREPIN_REMOTE_KEY, "LOREPIN_REMOTE_KEY");
  const saved = ifExists(() => readDocument(keyFile(env)));
  return saved === undefined ? undefined : parseKey(saved, keyFile(env));
}

/** Two first syncs can start together, and must not each make a key. */
async function lockKeyFile(env: Env): Promise<Disposable> {
  mkdirSync(userDataFolder(env), { recursive: true, mode: 0o700 });
  const held = await lock(`${keyFile(env)}.lock`, Date.now() + LOCK_MS);
  if (held) return held;
  throw refusal("Another process is saving the remote's key.", "Try again in a moment.");
}

const writeKey = (env: Env, text: string): void => writeFileSync(keyFile(env), `${text}\n`, { mode: 0o600 });

export async function findOrMakeKey(env: Env): Promise<RemoteKey> {
  const found = await findKey(env);
  if (found) return found;
  const text = await (await import("./age.ts")).generateIdentity();
  using _lock = await lockKeyFile(env);
  if (!existsSync(keyFile(env))) writeKey(env, text);
  return (await findKey(env)) as RemoteKey;
}

/** Saves a key. Another one that was there may still be needed, so it is moved aside, and its new path returned. */
export async function saveKey(env: Env, { text }: RemoteKey): Promise<string | null> {
  using _lock = await lockKeyFile(env);
  const former = ifExists(() => readDocument(keyFile(env)));
  const movedTo = former && !former.includes(text) ? `${keyFile(env)}.${Date.now()}.old` : null;
  if (movedTo) renameSync(keyFile(env), movedTo);
  writeKey(env, text);
  return movedTo;
}
