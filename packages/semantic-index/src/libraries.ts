// The parts of the add-on's libraries that are used. They are not installed when this is compiled; the tests run them.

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

export interface Row {
  key: string;
  vector: number[];
}

interface Query<Result> {
  select(columns: string[]): this;
  where(condition: string): this;
  limit(count: number): this;
  toArray(): Promise<Result[]>;
}

export interface Table {
  add(rows: Row[]): Promise<unknown>;
  delete(condition: string): Promise<unknown>;
  listVersions(): Promise<unknown[]>;
  optimize(options: { cleanupOlderThan: Date }): Promise<unknown>;
  query(): Query<{ key: string; vector: Iterable<number> }>;
  vectorSearch(vector: number[]): Query<{ key: string; _distance: number }>;
  close(): void;
}

export interface Connection {
  tableNames(): Promise<string[]>;
  openTable(name: string): Promise<Table>;
  createTable(name: string, rows: Row[]): Promise<Table>;
  close(): void;
}

export interface Lance {
  connect(folder: string): Promise<Connection>;
}
