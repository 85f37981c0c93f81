// Runs before an exported page is drawn, and does what a server would do with its address.

import { linkInURL, pathInFragment } from "./base/url";

const root = document.documentElement;
const languages = document.currentScript?.dataset.languages?.split(",");
const surfaces = document.currentScript?.dataset.surfaces?.split("\n") ?? [];
const readerKeys = ["lang", "theme", "present"];

/** Each page has its translations beside it, as index.es.html. Returns whether it is leaving for one. */
function findLanguage(ids: string[]): boolean {
  const [, name, rest] = location.search.match(/^\?from=(index\.html|)(?:&(.*))?$/) ?? [];
  // The address that the reader came by serves every language, so it is the one to keep and to copy.
  if (name !== undefined) window.history.replaceState(null, "", `./${name}${rest ? `?${rest}` : ""}${location.hash}`);
  const wishes = [new URLSearchParams(linkInURL(location)).get("lang") ?? "", ...navigator.languages];
  const wanted = wishes.map((wish) => wish.toLowerCase().split("-")[0]).find((id) => ids.includes(id)) ?? ids[0];
  if (wanted === root.lang || name !== undefined) return false;
  const from = location.pathname.endsWith("/index.html") ? "index.html" : "";
  const file = wanted === ids[0] ? "index.html" : `index.${wanted}.html`;
  stop();
  location.replace(`${file}?from=${from}${location.search.replace("?", "&")}${location.hash}`);
  return true;
}

/** Gives the site's links the reader's choices. It makes them and images absolute, as a lesson changes its address. */
function completeLinks(keys: URLSearchParams): void {
  for (const icon of document.querySelectorAll<HTMLLinkElement>("link[rel=icon]")) icon.setAttribute("href", icon.href);
  for (const image of document.querySelectorAll<HTMLImageElement>("img[loading=lazy]"))
    image.setAttribute("src", image.src);
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href^="."], a[href^="?"]')) {
    const added = readerKeys.filter((key) => keys.has(key) && !new URLSearchParams(link.search).has(key));
    const pairs = added.map((key) => `${key}=${encodeURIComponent(keys.get(key) ?? "")}`);
    link.search = [link.search.slice(1), ...pairs].filter(Boolean).join("&");
    if (link.pathname.endsWith("/") && location.pathname.endsWith("/index.html")) link.pathname += "index.html";
  }
}

/** The keys with which a built-in surface looks otherwise, or is not on the stage. */
const reshaping = ["f", "data", "model", "st", "lasso", "view", "stretch", "camera", "stage"];

/** Shows the contours of the link's surface, if the site has a picture of just those. The first surface is the default. */
function showSurface(keys: URLSearchParams): void {
  const [surface, domain] = [keys.get("surface"), keys.get("domain")];
  const [, ownDomain, picture] =
    surfaces.map((line) => line.split(" ")).find(([spec]) => [null, spec, spec.split(",")[0]].includes(surface)) ?? [];
  if (!picture || (domain ?? ownDomain) !== ownDomain || reshaping.some((key) => keys.has(key))) return;
  const poster = Object.assign(new Image(), { className: "poster", alt: "", src: picture });
  document.querySelector("#loading .poster")?.replaceWith(poster);
  root.removeAttribute("data-other-experiment");
}

if (!languages || !findLanguage(languages)) {
  const keys = new URLSearchParams(linkInURL(languages ? location : { search: "", hash: location.hash }));
  if (keys.get("theme") === "dark") root.dataset.theme = "dark";
  // The picture that stands in for the plot is of the page's own experiment, and of no other.
  const other = pathInFragment(location) !== "" || [...keys.keys()].some((key) => !readerKeys.includes(key));
  root.toggleAttribute("data-other-experiment", other);
  if (languages) {
    root.toggleAttribute("data-from-disk", location.protocol === "file:");
    document.addEventListener("readystatechange", () => completeLinks(keys), { once: true });
    if (other) document.addEventListener("readystatechange", () => showSurface(keys), { once: true });
  }
}
