// Keeps the page up to date by polling. Streams are avoided because browsers allow only six connections per host, and
// proxies buffer them.

import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { type ApiError, type ApiResult, callApi } from "./api.ts";

const POLL_MS = 1000;
const DISCOVER_EVERY = 4;
/** Data is reloaded this often in any case, since the server's stamp misses edited files and the passing of time. */
const MAX_AGE_MS = 20_000;

export interface PageContext {
  project: string;
  /** Changes when there may be something new. */
  version: number | string;
  refresh(): void;
}

export const IDLE: PageContext = { project: "", version: 0, refresh() {} };
export const LiveContext = createContext(IDLE);

/** Polls the server's change stamp, and raises `version` when it changes. A hidden tab does not poll. */
export function usePolling(project: string): Pick<PageContext, "version" | "refresh"> & { error?: ApiError } {
  const [version, setVersion] = useState(0);
  const [error, setError] = useState<ApiError>();
  const refresh = (): void => setVersion((it) => it + 1);
  useEffect(() => {
    let [last, refreshedAt, isStopped] = ["", Date.now(), false];
    const poll = async (discover: boolean): Promise<void> => {
      const answer = await callApi<string>("pulse", { discover }, project).catch((error: ApiError) => error);
      if (isStopped) return;
      // Only errors about the connection, the token or a project that is gone are shown here. The views show others.
      const isOffline = answer instanceof Error && [0, 401, 403, 410].includes(answer.status);
      setError((before) => (isOffline ? (before?.status === answer.status ? before : answer) : undefined));
      const stamp = answer instanceof Error ? answer.message : answer.data;
      if (last && !isOffline && (stamp !== last || Date.now() > refreshedAt + MAX_AGE_MS)) {
        refreshedAt = Date.now();
        refresh();
      }
      last = stamp;
    };
    void (async () => {
      for (let round = 1; !isStopped; round++) {
        if (!document.hidden) await poll(round % DISCOVER_EVERY === 0);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    })();
    return () => {
      isStopped = true;
    };
  }, [project]);
  return { version, refresh, error };
}

export interface QueryState<Data> extends Partial<ApiResult<Data>> {
  error?: ApiError;
}

interface QueryOptions {
  /** Limits reloading, for data that is expensive or must not change on screen. */
  atMostEveryMs?: number;
  /** Keeps showing the previous result while a new input loads, as when a list is extended. */
  keepsLast?: boolean;
}

export const ONCE: QueryOptions = { atMostEveryMs: Number.POSITIVE_INFINITY };
const toFailure = (error: ApiError): { error: ApiError } => ({ error });

/** Loads an operation's result and keeps it current. Changes during a request cause one more request after it. */
export function useQuery<Name extends keyof ApiOutputs>(
  name: Name,
  input: object = {},
  { atMostEveryMs = 0, keepsLast = false }: QueryOptions = {},
): QueryState<ApiOutputs[Name]> {
  const { project, version } = useContext(LiveContext);
  const key = JSON.stringify([project, name, input]);
  const [state, setState] = useState<{ key: string; query: QueryState<ApiOutputs[Name]> }>();
  const request = useRef({ key, isUnderWay: false, isStale: false, askedAt: 0 });
  if (request.current.key !== key) request.current = { key, isUnderWay: false, isStale: false, askedAt: 0 };
  useEffect(() => {
    const own = request.current;
    if (own.askedAt && Date.now() < own.askedAt + atMostEveryMs) return;
    Object.assign(own, { isStale: true, askedAt: Date.now() });
    const load = async (): Promise<void> => {
      own.isUnderWay = true;
      while (own.isStale && request.current === own) {
        own.isStale = false;
        const query = await callApi<ApiOutputs[Name]>(name, input, project).catch(toFailure);
        if (request.current !== own) break;
        // Keep the old data after a temporary error, so that a half-written form stays on screen.
        setState((before) => ({
          key,
          query:
            "error" in query && before?.key === key && query.error.status !== 404
              ? { ...before.query, ...query }
              : query,
        }));
      }
      own.isUnderWay = false;
    };
    if (!own.isUnderWay) void load();
  }, [key, version]);
  return state && (state.key === key || keepsLast) ? state.query : {};
}
