import type { Frame } from "./index";

const prefix = 12;
const decoder = new TextDecoder();

export function decodeFrame<Header>(message: ArrayBuffer): Frame<Header> {
  const view = new DataView(message);
  const length = view.getUint32(8, true);
  const payload = Math.min(Math.ceil((prefix + length) / 8) * 8, message.byteLength);
  return {
    id: view.getUint32(0, true),
    last: view.getUint32(4, true) === 1,
    header: JSON.parse(decoder.decode(new Uint8Array(message, prefix, length))),
    payload: new Uint8Array(message, payload),
  };
}
