import type { App } from "../app/app";
import { el } from "../base/dom";
import { apiAddress, getFile, makeFile } from "../transport/host";

/** A browser may still be reading a saved file's address so many milliseconds after the click. */
const savingTime = 60_000;

/** Has the browser save a file that the page holds. */
export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), savingTime);
}

/**
 * Points a link that has a `download` attribute at a file of the API, such as "run.csv". The page fetches
 * or makes the file itself, since a browser would not show the sentence of a refusal.
 */
export function pointDownload({ requests }: App, anchor: HTMLAnchorElement, name: string, query: string): void {
  anchor.href = apiAddress(name, query) ?? "#";
  anchor.onclick = async (event) => {
    event.preventDefault();
    if (anchor.ariaBusy) return;
    anchor.ariaBusy = "true";
    anchor.parentElement?.querySelector("[data-download-error]")?.remove();
    try {
      saveFile(await getFile(requests, name, query), anchor.download);
    } catch (error) {
      const attributes = { class: "note problem", role: "alert", "data-download-error": true };
      anchor.parentElement?.append(el("p", attributes, (error as Error).message));
    }
    anchor.ariaBusy = null;
  };
}

/** Shows an image of the API, such as "qr.svg". A refusal is the image's error event. */
export function pointImage({ requests }: App, image: HTMLImageElement, name: string, query: string): void {
  const address = apiAddress(name, query);
  if (address) {
    image.src = address;
    return;
  }
  makeFile(requests, name, query).then(
    async (file) => image.setAttribute("src", `data:${file.type},${encodeURIComponent(await file.text())}`),
    () => image.dispatchEvent(new Event("error")),
  );
}
