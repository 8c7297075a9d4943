// Keeps what is on the screen up to date. It asks, and holds no connection open: browsers allow only six, and proxies
// hold streams back.
import type { Answers } from "@lorepin/workflows/answers";
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { type Answer, call, type Fault } from "./api.ts";

const PULSE_MS = 1000;
const DISCOVER_EVERY = 4;
/** For what no stamp tells of, such as an edited file or the passing of time. */
const ANYWAY_MS = 20_000;

export interface Live {
  project: string;
  /** Changes when there may be something new. */
  version: number | string;
  refresh(): void;
  tell(text: string, tone?: "bad"): void;
}

export const IDLE: Live = { project: "", version: 0, refresh() {}, tell() {} };
export const LiveContext = createContext(IDLE);

/** A tab that is out of sight asks nothing. */
export function usePulse(project: string): Pick<Live, "version" | "refresh"> & { fault?: Fault } {
  const [version, setVersion] = useState(0);
  const [fault, setFault] = useState<Fault>();
  const refresh = (): void => setVersion((it) => it + 1);
  useEffect(() => {
    let [last, refreshedAt, isOver] = ["", Date.now(), false];
    const look = async (discover: boolean): Promise<void> => {
      const answer = await call<string>("pulse", { discover }, project).catch((error: Fault) => error);
      if (isOver) return;
      // A project that cannot be opened is for its views to explain.
      const isCutOff = answer instanceof Error && [0, 401, 403].includes(answer.status);
      setFault((before) => (isCutOff ? (before?.status === answer.status ? before : answer) : undefined));
      const stamp = answer instanceof Error ? answer.message : answer.data;
      if (last && !isCutOff && (stamp !== last || Date.now() > refreshedAt + ANYWAY_MS)) {
        refreshedAt = Date.now();
        refresh();
      }
      last = stamp;
    };
    void (async () => {
      for (let round = 1; !isOver; round++) {
        if (!document.hidden) await look(round % DISCOVER_EVERY === 0);
        await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
      }
    })();
    return () => {
      isOver = true;
    };
  }, [project]);
  return { version, refresh, fault };
}

export interface Asked<Data> extends Partial<Answer<Data>> {
  fault?: Fault;
}

interface Options {
  /** For what costs too much to ask again at each change, or must stay as it is. */
  atMostEveryMs?: number;
  /** The last answer stays until that to a new input has come, as when a list is only made longer. */
  keepsLast?: boolean;
}

export const ONCE: Options = { atMostEveryMs: Number.POSITIVE_INFINITY };

/** An operation's answer. One request is under way at a time, and one more follows if there was news meanwhile. */
export function useAnswer<Name extends keyof Answers>(
  name: Name,
  input: object = {},
  { atMostEveryMs = 0, keepsLast = false }: Options = {},
): Asked<Answers[Name]> {
  const { project, version } = useContext(LiveContext);
  const key = JSON.stringify([project, name, input]);
  const [state, setState] = useState<{ key: string; asked: Asked<Answers[Name]> }>();
  const flight = useRef({ key, isUnderWay: false, isStale: false, askedAt: 0 });
  if (flight.current.key !== key) flight.current = { key, isUnderWay: false, isStale: false, askedAt: 0 };
  useEffect(() => {
    const own = flight.current;
    if (own.askedAt && Date.now() < own.askedAt + atMostEveryMs) return;
    Object.assign(own, { isStale: true, askedAt: Date.now() });
    const ask = async (): Promise<void> => {
      own.isUnderWay = true;
      while (own.isStale && flight.current === own) {
        own.isStale = false;
        const asked = await call<Answers[Name]>(name, input, project).catch((fault: Fault) => ({ fault }));
        if (flight.current !== own) break;
        // A moment's failure must not take a half-written form off the screen.
        setState((before) => ({
          key,
          asked:
            "fault" in asked && before?.key === key && asked.fault.status !== 404
              ? { ...before.asked, ...asked }
              : asked,
        }));
      }
      own.isUnderWay = false;
    };
    if (!own.isUnderWay) void ask();
  }, [key, version]);
  return state && (state.key === key || keepsLast) ? state.asked : {};
}

export type Act = <Data>(name: string, input: object, done?: string) => Promise<Answer<Data> | undefined>;

/** Runs an operation that the user asked for, and tells how it went. Gives `undefined` if it failed. */
export function useAct(): Act {
  const { project, refresh, tell } = useContext(LiveContext);
  return async <Data>(name: string, input: object, done?: string) => {
    try {
      const answer = await call<Data>(name, input, project);
      tell([done ?? answer.text, ...answer.warnings].join(" "));
      return answer;
    } catch (error) {
      tell((error as Fault).message, "bad");
      return undefined;
    } finally {
      refresh();
    }
  };
}
