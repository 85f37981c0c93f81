import { boot } from "./boot";

/** An interactive file holds each asset in base64, and most of them compressed. */
async function unpack(name: string): Promise<string> {
  const block = document.querySelector<HTMLElement>(`[data-asset="${name}"], [data-asset="${name}.gz"]`);
  const { body } = await fetch(`data:;base64,${block?.textContent}`);
  const content = block?.dataset.asset === name ? body : body?.pipeThrough(new DecompressionStream("gzip"));
  const type = name.endsWith(".css") ? "text/css" : "text/javascript";
  return URL.createObjectURL(new Blob([await new Response(content).arrayBuffer()], { type }));
}

const unpacked = new Map<string, Promise<string>>();

/** The address of a file of static/, such as "third_party/katex.js". */
export async function assetAddress(name: string): Promise<string> {
  if (boot.host !== "file") return `${boot.assets}/${name}`;
  const address = unpacked.get(name) ?? unpack(name);
  unpacked.set(name, address);
  return address;
}

/** Fetches a file of static/, and fails unless it is there. */
export async function fetchAsset(name: string): Promise<Response> {
  const response = await fetch(await assetAddress(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}
