import { boot } from "./boot";

/** An interactive file holds each asset in base64, and most of them compressed. */
async function unpack(name: string): Promise<Response> {
  const block = document.querySelector<HTMLElement>(`[data-asset="${name}"], [data-asset="${name}.gz"]`);
  const stored = await fetch(`data:;base64,${block?.textContent}`);
  if (block?.dataset.asset === name) return stored;
  return new Response(stored.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** Fetches a file of static/, such as "engine/worker.js", and fails unless it is there. */
export async function fetchAsset(name: string): Promise<Response> {
  const response = await (boot.host === "file" ? unpack(name) : fetch(`${boot.assets}/${name}`));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function blobAddress(name: string): Promise<string> {
  const type = name.endsWith(".css") ? "text/css" : "text/javascript";
  return URL.createObjectURL(new Blob([await (await unpack(name)).arrayBuffer()], { type }));
}

/** A module is loaded once for each address, so each asset keeps its own. */
const addresses = new Map<string, Promise<string>>();

/** The address of a script or a style sheet of static/. */
export async function assetAddress(name: string): Promise<string> {
  if (boot.host !== "file") return `${boot.assets}/${name}`;
  const address = addresses.get(name) ?? blobAddress(name);
  addresses.set(name, address);
  return address;
}
