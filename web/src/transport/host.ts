// The one place that knows what answers the page: a server over its websocket, or WebAssembly in a worker.

import { boot, t } from "../base/boot";
import type { FileAsk, FileReply } from "../protocol";
import { Requests } from "./requests";
import { Socket } from "./socket";
import type { Connect } from "./transport";
import { assembleFile } from "./worker/interactive";
import { describeFailure, showLoading } from "./worker/loading";
import { WorkerTransport } from "./worker/transport";

const served = boot.host === "server";

export const connect: Connect = (events) => {
  if (!served) return new WorkerTransport("engine/core.xz.bin", events, showLoading());
  const address = `${location.origin.replace("http", "ws")}${boot.base}/ws?lang=${boot.lang}`;
  return new Socket(address, boot.class ? `&class=${boot.class}` : "", events);
};

export const hasClasses = served;

/** Whether the page can offer a file of the API, such as "figure.png". Figures' fonts are too large for an interactive file. */
export const canMake = (name: string) => boot.host !== "file" || !name.startsWith("figure.");

/** The address of a file of the API, or undefined if it must be made with makeFile. */
export const apiAddress = (name: string, query: string) => (served ? `${boot.base}/api/${name}?${query}` : undefined);

function ask(requests: Requests, name: string, query: string): Promise<Blob> {
  return new Promise((resolve, reject) =>
    requests.ask<FileAsk, FileReply>(`file ${name}`, { type: "file", name, query }, ({ header, payload }) => {
      if (header.type === "error") reject(new Error(header.message));
      else resolve(new Blob([payload.slice()], { type: header.mediaType }));
    }),
  );
}

/** The program that draws figures. It is loaded when the first one is asked for, and again after a failure. */
let figures: { requests: Requests; failure: Promise<never> } | undefined;

function startFigures(): NonNullable<typeof figures> {
  let fail: (error: Error) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const open: Connect = (events) =>
    new WorkerTransport("engine/figures.gz.bin", events, {
      failed(cause) {
        figures = undefined;
        fail(new Error(describeFailure(cause)));
      },
    });
  return { requests: new Requests(open, () => {}), failure };
}

function make(requests: Requests, name: string, query: string): Promise<Blob> {
  if (name === "figure.html")
    return assembleFile(query).catch(() => Promise.reject(new Error(describeFailure("download"))));
  if (!name.startsWith("figure.")) return ask(requests, name, query);
  figures ??= startFigures();
  return Promise.race([ask(figures.requests, name, query), figures.failure]);
}

/** The last request for each file. The next must wait for it, or it would cancel it. */
const lastAsked = new Map<string, Promise<unknown>>();

/** Makes a file of the API without a server. An error's message is for the reader. */
export function makeFile(requests: Requests, name: string, query: string): Promise<Blob> {
  const file = Promise.allSettled([lastAsked.get(name)]).then(() => make(requests, name, query));
  lastAsked.set(name, file);
  return file;
}

/** Fetches a file of the API, or makes it if there is no server. An error's message is for the reader. */
export async function getFile(requests: Requests, name: string, query: string): Promise<Blob> {
  const address = apiAddress(name, query);
  if (!address) return makeFile(requests, name, query);
  const lost = () => Promise.reject(new Error(t("The server did not answer. Check the connection and try again.")));
  const response = await fetch(address).catch(lost);
  if (response.ok) return response.blob();
  const { error } = await response.json().catch(lost);
  throw new Error(error);
}
