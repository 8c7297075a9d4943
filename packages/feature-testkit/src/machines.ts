// Machines that share a remote.
import { execFileSync } from "node:child_process";
import { gunzipSync } from "node:zlib";
import { CART, type Folder, type Sandbox, withRemote } from "@lorepin/testkit";
import { Decrypter } from "age-encryption";
import { data, initProject, text } from "./run.ts";

export const sync = (folder: Folder, input = {}): Promise<unknown> => data(folder, "remote sync", input);

export const todosOf = async (folder: Folder): Promise<string[]> =>
  ((await data(folder, "todo list")) as { text: string }[]).map(({ text }) => text).sort();

export const refsOf = (remote: Folder): string[] =>
  remote.git("for-each-ref", "--format=%(refname)").split("\n").filter(Boolean);

/** The rows of an export, without the columns that each store makes for itself, in an order that is the same everywhere. */
export async function memoryOf(folder: Folder): Promise<string[]> {
  return (await text(folder, "export")).split("\n").slice(1, -1).sort();
}

export interface Network {
  desk: Folder;
  origin: Folder;
  remote: Folder;
  key: string;
  /** Clones the project onto another machine, which has the remote and its key. */
  machine(name: string, options?: { isSetUp?: boolean; from?: Folder }): Promise<Folder>;
  /** All that the key can read from a repository's refs. It shares no code with Lorepin's reader. */
  readable(repository?: Folder): Promise<string>;
}

/** One project on a desk, and an empty remote for its memory. */
export async function network(box: Sandbox, files = {}): Promise<Network> {
  const desk = box.repo("shop", { "src/cart.js": CART, ...files });
  const [origin, remote] = [withRemote(box, desk), box.folder("memory.git")];
  remote.git("init", "--bare");
  origin.git("symbolic-ref", "HEAD", "refs/heads/main");
  await initProject(desk);
  await text(desk, "remote add", { url: remote.path });
  const { key } = (await data(desk, "remote key")) as { key: string };

  async function machine(name: string, { isSetUp = true, from = origin } = {}): Promise<Folder> {
    const home = box.folder(name);
    home.git("clone", from.path, "code/the-shop");
    const env = { HOME: home.path, USERPROFILE: home.path, XDG_DATA_HOME: home.at(".local/share").path };
    const clone = home.at("code/the-shop").with({ ...env, LOREPIN_REMOTE_KEY: key });
    if (isSetUp) await initProject(clone);
    await text(clone, "remote add", { url: remote.path });
    return clone;
  }

  async function readable(repository = remote): Promise<string> {
    const decrypter = new Decrypter();
    decrypter.addIdentity(key);
    const git = (...args: string[]): Buffer =>
      execFileSync("git", args, { cwd: repository.path, env: box.env, maxBuffer: 2 ** 28 });
    const blobs = String(git("rev-list", "--objects", "--all")).match(/^\w+(?= .)/gm) ?? [];
    const texts = [];
    for (const blob of blobs) texts.push(gunzipSync(await decrypter.decrypt(git("cat-file", "blob", blob))));
    return texts.join("");
  }

  return { desk, origin, remote, key, machine, readable };
}
