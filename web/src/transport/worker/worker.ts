// The script of a worker. It runs a program of server/wasm, and passes its messages on.

import "go-runtime";
import { XzReadableStream } from "xz-decompress";
import type { FromWorker, Start } from "./messages";

const post = (message: FromWorker) => postMessage(message, { transfer: typeof message === "string" ? [] : [message] });

const encoder = new TextEncoder();
const requests: Uint8Array[] = [];
let wake = () => {};

function decompress(bytes: ArrayBuffer, compression: Start["compression"]): Response {
  // Not through a Blob, which WebKit may not read back for a page on disk.
  const packed = new Response(bytes).body as ReadableStream;
  return new Response(
    compression === "xz" ? new XzReadableStream(packed) : packed.pipeThrough(new DecompressionStream("gzip")),
  );
}

async function run({ program, compression, lang, words }: Start): Promise<void> {
  const host = {
    lang,
    words: words ? await decompress(words, "xz").text() : "{}",
    listen(notify: () => void) {
      wake = notify;
      post("ready");
    },
  };
  Object.assign(globalThis, { host });
  const go = new Go();
  // The memory has a new buffer each time that it grows.
  const memory = () => (instance.exports.mem as WebAssembly.Memory).buffer;
  const { instance } = await WebAssembly.instantiate(await decompress(program, compression).arrayBuffer(), {
    ...go.importObject,
    host: {
      nextSize: () => requests[0]?.length ?? 0,
      take: (into: number): void => new Uint8Array(memory(), into).set(requests.shift() ?? []),
      send: (frame: number, size: number): void => post(memory().slice(frame, frame + size)),
    },
  });
  await go.run(instance);
}

self.onmessage = ({ data }: MessageEvent<Start | string>) => {
  if (typeof data !== "string") {
    run(data)
      .catch(console.error)
      .then(() => post("stopped"));
    return;
  }
  requests.push(encoder.encode(data));
  wake();
};
