import type { Folder } from "@lorepin/testkit";

const RealDate = Date;

/**
 * Sets the time that the source sees, until it is disposed of. It goes on ticking, since the source waits for it. The
 * dates of files stay the real ones.
 */
export class Clock implements Disposable {
  #offset = 0;

  constructor() {
    const now = (): number => RealDate.now() + this.#offset;
    globalThis.Date = new Proxy(RealDate, {
      construct: (_target, args) => Reflect.construct(RealDate, args.length > 0 ? args : [now()]),
      get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
    });
  }

  /** Moves it on, or with a negative number back. */
  advance(ms: number): this {
    this.#offset += ms;
    return this;
  }

  set(time: string | number): this {
    this.#offset = new RealDate(time).getTime() - RealDate.now();
    return this;
  }

  /** The folder with this moment as git's time. */
  git(folder: Folder): Folder {
    const date = `${Math.floor(Date.now() / 1000)} +0000`;
    return folder.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  }

  [Symbol.dispose](): void {
    globalThis.Date = RealDate;
  }
}
