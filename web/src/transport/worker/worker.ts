// The script of a worker. It runs a program of server/wasm, and passes its messages on.

import "go-runtime";
import { XzReadableStream } from "xz-decompress";
import type { FromWorker, Start } from "./messages";

const post = (message: FromWorker) => postMessage(message, { transfer: typeof message === "string" ? [] : [message] });

const requests: string[] = [];
let wake = () => {};

async function run({ program, compression, lang }: Start): Promise<void> {
  const host = {
    lang,
    take: () => requests.shift(),
    send: (frame: Uint8Array<ArrayBuffer>) => post(frame.buffer),
    listen(notify: () => void) {
      wake = notify;
      post("ready");
    },
  };
  Object.assign(globalThis, { host });
  // Not through a Blob, which WebKit may not read back for a page on disk.
  const packed = new Response(program).body as ReadableStream;
  const code =
    compression === "xz" ? new XzReadableStream(packed) : packed.pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await new Response(code).arrayBuffer(), go.importObject);
  await go.run(instance);
}

self.onmessage = ({ data }: MessageEvent<Start | string>) => {
  if (typeof data !== "string") {
    run(data)
      .catch(console.error)
      .then(() => post("stopped"));
    return;
  }
  requests.push(data);
  wake();
};
