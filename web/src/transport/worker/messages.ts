/** The page's first message to a worker. Each later one is a request, as JSON. */
export interface Start {
  /** A WebAssembly program of server/wasm. */
  program: ArrayBuffer;
  compression: "xz" | "gzip";
  lang: string;
  /** The translations, as gzipped JSON. English has none. */
  words?: ArrayBuffer;
}

/** "ready" comes once, before any frame. "stopped" means that the program could not start, or has ended. */
export type FromWorker = ArrayBuffer | "ready" | "stopped";
