// Types for the parts of the add-on's libraries that are used. The libraries are not installed at compile time.

export interface Transformers {
  env: { allowRemoteModels: boolean; remoteHost: string; fetch: typeof fetch };
  pipeline(
    task: "feature-extraction",
    model: string,
    options: {
      dtype: "q8" | "fp32";
      cache_dir?: string;
      local_files_only?: boolean;
      progress_callback?(event: { status: string; progress?: number }): void;
    },
  ): Promise<
    (text: string, options: { pooling: "mean"; normalize: true }) => Promise<{ data: Float32Array }>
  >;
}

export interface VectorRow {
  key: string;
  vector: number[];
}

interface LanceQuery<Result> {
  select(columns: string[]): this;
  where(condition: string): this;
  limit(count: number): this;
  toArray(): Promise<Result[]>;
}

export interface LanceTable {
  add(rows: VectorRow[]): Promise<unknown>;
  delete(condition: string): Promise<unknown>;
  listVersions(): Promise<unknown[]>;
  optimize(options: { cleanupOlderThan: Date }): Promise<unknown>;
  query(): LanceQuery<{ key: string; vector: Iterable<number> }>;
  vectorSearch(vector: number[]): LanceQuery<{ key: string; _distance: number }>;
  close(): void;
}

export interface LanceConnection {
  tableNames(): Promise<string[]>;
  openTable(name: string): Promise<LanceTable>;
  createTable(name: string, rows: VectorRow[]): Promise<LanceTable>;
  close(): void;
}

export interface Lance {
  connect(folder: string): Promise<LanceConnection>;
}
