/** The page's first message to a worker. Each later one is a request, as JSON. */
export interface Start {
  /** A WebAssembly program of server/wasm. */
  program: ArrayBuffer;
  compression: "xz" | "gzip";
  lang: string;
}

/** "ready" comes once, before any frame. "stopped" means that the program could not start, or has ended. */
export type FromWorker = ArrayBuffer | "ready" | "stopped";
