// Ways to keep an experiment when its link will not last: the truth about the link, and the interactive file.

import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, slot } from "../base/dom";
import { reachOf } from "../base/url";
import { copyButton } from "../controls/copy";
import { pointDownload } from "../controls/download";
import { addressToShare, linkToShare } from "../controls/header";
import { iconButton } from "../controls/widgets";
import { encode, withKeys } from "../state/link";
import { canMake } from "../transport/host";

/** Who can open an address, or "" if anyone can. */
export function reachText(address: string): string {
  const reach = reachOf(address);
  if (reach === "anyone") return "";
  if (!address.startsWith("http")) return t("This link opens only on this computer. Send the file itself.");
  return reach === "computer"
    ? t("This link opens only on this computer, while its server runs.")
    : t("This link opens only on this network, while its server runs.");
}

/**
 * The link that downloads what is on screen as one HTML file: in a lesson, the whole lesson. Unless it
 * `follows` the page, that is what is on screen now.
 */
export function interactiveFile(app: App, { follows } = { follows: true }): HTMLElement | false {
  if (!canMake("figure.html")) return false;
  if (!boot.engine)
    return el("p", { class: "note" }, t("This build cannot make an interactive file. Run: make install"));
  const title = t("One HTML file that works anywhere, with no network");
  const anchor = el(
    "a",
    { class: "button", title, download: "zigzag.html", "data-download": "html" },
    t("Interactive file"),
  );
  const point = () => {
    const link = withKeys(app.isAtHome() ? app.home.link : linkToShare(app), { lang: boot.lang });
    // A student's page shows the lecturer's lesson without being that lesson's page.
    const { lesson } = app.store.state;
    const path = boot.mode === "class" && lesson ? `/lessons/${lesson}` : app.home.path;
    pointDownload(app, anchor, "figure.html", `page=${encode(path)}&${link}`);
  };
  point();
  if (follows) anchor.addEventListener("click", point, { capture: true });
  return anchor;
}

/** After a link has been copied, says so if few can open it. */
export function explainReach(app: App): void {
  const text = reachText(addressToShare(app));
  document.querySelector('[data-notice="reach"]')?.remove();
  if (!text) return;
  const notice: HTMLElement = el(
    "div",
    { class: "notice reach", role: "status", "data-notice": "reach" },
    el("div", {}, el("p", {}, text), interactiveFile(app)),
    iconButton("close", t("Dismiss"), "dismiss", () => notice.remove()),
  );
  slot("notices").append(notice);
  // It lies over the plot, so it goes when the user turns to something else.
  const leave = (event: Event) => {
    if (notice.contains(event.target as Node)) return;
    notice.remove();
    removeEventListener("pointerdown", leave);
  };
  addEventListener("pointerdown", leave);
}

/** Lets a student keep what is on screen. A link that will die with the lecturer's server is not offered. */
export function keepOffer(app: App): HTMLElement {
  const lasts = !reachText(addressToShare(app));
  const copy = lasts && copyButton(t("Copy link"), "keep-link", () => addressToShare(app));
  const file = boot.engine > 0 && interactiveFile(app);
  const words = el("span", {}, t("Keep what is on your screen:"));
  return el("p", { class: "keep", "data-keep": true, hidden: !copy && !file }, words, file, copy);
}
