import { assetAddress, fetchAsset } from "../../base/assets";
import { boot } from "../../base/boot";
import type { Transport, TransportEvents } from "../transport";
import type { FromWorker, Start } from "./messages";

export type Failure = "unsupported" | "download" | "stopped";

export interface Loading {
  /** So many bytes of the program have arrived. */
  progress?(bytes: number): void;
  failed(cause: Failure): void;
}

async function download(name: string, loading: Loading): Promise<ArrayBuffer> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      bytes += chunk.length;
      loading.progress?.(bytes);
      onward.enqueue(chunk);
    },
  });
  return new Response((await fetchAsset(name)).body?.pipeThrough(counter)).arrayBuffer();
}

/** A WebAssembly program of server/wasm, in a worker of its own. */
export class WorkerTransport implements Transport {
  readonly local = true;
  private ready?: Worker;

  /** `name` is the program's, in static/. */
  constructor(name: string, events: TransportEvents, loading: Loading) {
    if (typeof WebAssembly === "undefined") queueMicrotask(() => loading.failed("unsupported"));
    else this.start(name, events, loading).catch(() => loading.failed("download"));
  }

  send(request: string): void {
    this.ready?.postMessage(request);
  }

  private async start(name: string, events: TransportEvents, loading: Loading): Promise<void> {
    const worker = new Worker(await assetAddress("engine/worker.js"));
    const stop = () => {
      worker.terminate();
      loading.failed(this.ready ? "stopped" : "unsupported");
    };
    // A script that did not arrive gives a bare event.
    worker.onerror = (event) => (event instanceof ErrorEvent ? stop() : loading.failed("download"));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data === "stopped") stop();
      else if (data === "ready") {
        this.ready = worker;
        events.ready();
      } else events.message(data);
    };
    const [program, words] = await Promise.all([
      download(name, loading),
      boot.lang === "en"
        ? undefined
        : fetchAsset(`engine/words-${boot.lang}.xz.bin`).then((file) => file.arrayBuffer()),
    ]);
    const start: Start = { program, compression: name.includes(".xz.") ? "xz" : "gzip", lang: boot.lang, words };
    worker.postMessage(start, [program]);
  }
}
