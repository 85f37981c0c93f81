import type { App } from "../app/app";
import { t } from "../base/boot";
import { el } from "../base/dom";
import { reachOf } from "../base/url";
import { copyButton } from "../controls/copy";
import { pointImage } from "../controls/download";
import { addressToShare, linkToShare } from "../controls/header";
import { iconButton } from "../controls/widgets";
import { withKeys } from "../state/link";
import { hasClasses } from "../transport/host";
import { downloads } from "./downloads";
import { reachText } from "./keep";

/** The link's own choice of sliders, or else the main ones of each run. */
function slidersToShow(app: App): string | null {
  const { scene, screen } = app.store.state;
  const main = scene?.runs.flatMap((run, i) =>
    run.controls.filter((control) => control.main && !control.idle).map(({ key }) => `${i + 1}.${key}`),
  );
  return screen.sliders ?? (main?.join() || null);
}

/** The Markdown of a lesson's step that shows what is on screen. */
function lessonStep(app: App, link: string): string {
  const query = withKeys(link, { sliders: slidersToShow(app), theme: null, present: null, lang: null });
  const heading = app.store.state.scene?.runs.map((run) => run.label).join(", ");
  return `## ${heading}\n\nlink: ${query}\n\n`;
}

function snippet(app: App, link: string): string {
  const src = app.address(withKeys(link, { sliders: slidersToShow(app), panel: null }), "/embed");
  return el("iframe", { src, width: 800, height: 520, title: document.title }).outerHTML;
}

function copyable(label: string, action: string, button: string, text: string, ...more: HTMLElement[]): HTMLElement {
  const box = el("textarea", { readonly: true, rows: 3, "data-share": action, onfocus: () => box.select() }, text);
  return el(
    "div",
    { class: "copyable" },
    el("label", {}, el("h3", {}, label), box),
    copyButton(button, action, () => text),
    ...more,
  );
}

function qrCode(app: App, address: string): HTMLElement {
  const image = el("img", {
    alt: t("QR code of the link"),
    onerror: () => image.replaceWith(el("p", { class: "note" }, t("This link is too long for a QR code."))),
  });
  const onTheWeb = address.startsWith("http");
  if (onTheWeb) pointImage(app, image, "qr.svg", `text=${encodeURIComponent(address)}`);
  const phones = hasClasses && reachOf(address) === "computer" && t("To let phones in, start with: zigzag -addr :8080");
  const note = [reachText(address), phones].filter(Boolean).join(" ");
  return el("div", { class: "qr" }, onTheWeb && image, note && el("p", { class: "note", "data-reach": true }, note));
}

/** The link, its QR code, a snippet to embed it with, and the files that it makes. */
export function openShare(app: App): void {
  const link = linkToShare(app);
  const copyStep = copyButton(t("Copy as a lesson step"), "copy-step", () => lessonStep(app, link));
  const dialog: HTMLDialogElement = el(
    "dialog",
    {
      class: "share",
      "aria-labelledby": "share-title",
      onclose: () => dialog.remove(),
      onclick: (event: MouseEvent) => event.target === dialog && dialog.close(),
    },
    el(
      "div",
      {},
      el("h2", { id: "share-title" }, t("Share this experiment")),
      iconButton("close", t("Close"), "close", () => dialog.close()),
      qrCode(app, addressToShare(app)),
      copyable(t("Link"), "copy-address", t("Copy link"), addressToShare(app), copyStep),
      copyable(t("Put it in a web page"), "copy-embed", t("Copy code"), snippet(app, link)),
      downloads(app, link, () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
