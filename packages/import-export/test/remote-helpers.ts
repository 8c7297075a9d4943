// Machines that share a remote, for the tests here and for those of the built command.
import { execFileSync } from "node:child_process";
import { gunzipSync } from "node:zlib";
import { data, text } from "@lorepin/feature-testkit";
import { CART, type Folder, type Sandbox, withRemote } from "@lorepin/testkit";
import { Decrypter } from "age-encryption";
import { init } from "./helpers.ts";

export const sync = (folder: Folder, input = {}) => data(folder, "remote sync", input);

export const todosOf = async (folder: Folder) =>
  (await data(folder, "todo list")).map(({ text }) => text).sort();

export const refsOf = (remote: Folder) =>
  remote.git("for-each-ref", "--format=%(refname)").split("\n").filter(Boolean);

/** The rows of an export, without the columns that each store makes for itself, in an order that is the same everywhere. */
export async function memoryOf(folder: Folder, leftOut: string[] = []) {
  const lines = (await text(folder, "export"))
    .split("\n")
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  return lines
    .filter(({ table }) => !leftOut.includes(table))
    .map((it) => JSON.stringify(it))
    .sort();
}

/** One project on a desk, and an empty remote for its memory. `machine` clones it onto another machine. */
export async function network(box: Sandbox, files = {}) {
  const desk = box.repo("shop", { "src/cart.js": CART, ...files });
  const [origin, remote] = [withRemote(box, desk), box.folder("memory.git")];
  remote.git("init", "--bare");
  origin.git("symbolic-ref", "HEAD", "refs/heads/main");
  await init(desk);
  await text(desk, "remote add", { url: remote.path });
  const { key } = await data(desk, "remote key");

  async function machine(name: string, { isSetUp = true, from = origin } = {}) {
    const home = box.folder(name);
    home.git("clone", from.path, "code/the-shop");
    const env = { HOME: home.path, USERPROFILE: home.path, XDG_DATA_HOME: home.at(".local/share").path };
    const clone = home.at("code/the-shop").with({ ...env, LOREPIN_REMOTE_KEY: key });
    if (isSetUp) await init(clone);
    await text(clone, "remote add", { url: remote.path });
    return clone;
  }

  /** All that the key can read from a repository's refs. It shares no code with Lorepin's reader. */
  async function readable(repository = remote) {
    const decrypter = new Decrypter();
    decrypter.addIdentity(key);
    const git = (...args: string[]) =>
      execFileSync("git", args, { cwd: repository.path, env: box.env, maxBuffer: 2 ** 28 });
    const blobs = String(git("rev-list", "--objects", "--all")).match(/^\w+(?= .)/gm) ?? [];
    const texts = [];
    for (const blob of blobs) texts.push(gunzipSync(await decrypter.decrypt(git("cat-file", "blob", blob))));
    return texts.join("");
  }

  return { desk, origin, remote, key, machine, readable };
}
