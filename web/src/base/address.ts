// Reads and writes the addresses of pages. A path is as on the server, such as "/", "/embed" or
// "/lessons/zigzag/2", wherever the page is hosted.

import { boot } from "./boot";
import { linkInFragment, linkInURL, pathInFragment, staticSuffix } from "./url";

/** Some file servers do not find a folder's index.html by themselves. A reader who came by that name goes on by it. */
const index = () => (location.pathname.endsWith("/index.html") ? "index.html" : "");

const folderOf = (path: string) => (path === "/" ? path : `${path}/`);

/** The link in the address bar. A file's query belongs to whatever serves it, such as Moodle. */
export const currentLink = () => (boot.host === "file" ? linkInFragment(location) : linkInURL(location));

/** The part of currentLink that boot.link does not already stand for. */
export const unreadLink = () => (boot.host === "server" && !linkInFragment(location) ? "" : currentLink());

/** The path in the address bar. A file's is "" until it has been given one. */
export function currentPath(): string {
  if (boot.host === "file") return pathInFragment(location);
  return location.pathname.slice(boot.base.length).replace(/\/(index\.html)?$/, "") || "/";
}

/** The address of this very document with another link or, in a lesson, at another step. */
export function addressHere(link: string, path = currentPath()): string {
  if (boot.host !== "file") return addressOf(path, link);
  return `#${[path === "/" ? "" : path, link].filter(Boolean).join("?")}`;
}

const sharedAddress = (path: string, link: string) =>
  boot.shareUrl ? boot.shareUrl + folderOf(path) + staticSuffix(link) : "";

/** The address of another page. A file holds no other, so there it is that of the shared site, or "". */
export function addressOf(path: string, link: string): string {
  if (boot.host === "file") return sharedAddress(path, link);
  if (boot.host === "site") return boot.base + folderOf(path) + index() + staticSuffix(link);
  return boot.base + path + (link && `?${link}`);
}

/** The whole address to hand on. */
export function publicAddress(path: string, link: string): string {
  if (boot.shareUrl) return sharedAddress(path, link);
  if (boot.host === "file") return location.href.split("#")[0] + addressHere(link, path === "/embed" ? "/" : path);
  return (boot.publicUrl ? new URL(boot.publicUrl).origin : location.origin) + addressOf(path, link);
}

/** Points a link at an address, or hides it if there is none. */
export function pointTo(anchor: HTMLAnchorElement, address: string): void {
  anchor.toggleAttribute("data-nowhere", !address);
  if (address) anchor.href = address;
  else anchor.removeAttribute("href");
}
