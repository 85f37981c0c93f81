import type { App } from "../app/app";
import { boot, t } from "../base/boot";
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

/** The code for a frame. An interactive file holds no other page, and no site can frame one that is on a disk. */
function snippet(app: App, link: string): HTMLElement | false {
  const src =
    boot.host === "file" && !boot.shareUrl
      ? addressToShare(app)
      : app.address(withKeys(link, { sliders: slidersToShow(app), panel: null }), "/embed");
  const code = el("iframe", { src, width: 800, height: 520, title: document.title }).outerHTML;
  return src.startsWith("http") && copyable(t("Put it in a web page"), "copy-embed", t("Copy code"), code);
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
  const problem = () =>
    app.store.state.connection === "open"
      ? t("This link is too long for a QR code.")
      : t("The server did not answer. Check the connection and try again.");
  const image = el("img", {
    alt: t("QR code of the link"),
    onerror: () => image.replaceWith(el("p", { class: "note" }, problem())),
  });
  const onTheWeb = address.startsWith("http");
  if (onTheWeb) pointImage(app, image, "qr.svg", `text=${encodeURIComponent(address)}`);
  const phones = hasClasses && reachOf(address) === "computer" && t("To let phones in, start with: zigzag -addr :8080");
  const [words, command] = [reachText(address), phones]
    .filter(Boolean)
    .join(" ")
    .split(/(zigzag .*)/);
  const note = words && el("p", { class: "note", "data-reach": true }, words, command && el("code", {}, command));
  return el("div", { class: "qr" }, onTheWeb && image, note);
}

function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** The link, its QR code, a snippet to embed it with, and the files that it makes. */
export function openShare(app: App): void {
  if (document.querySelector("dialog.share")) return;
  const link = linkToShare(app);
  const close = () => dialog.close();
  // A drag that selects text may end outside.
  let pressedOutside = false;
  const copyStep = copyButton(t("Copy as a lesson step"), "copy-step", () => lessonStep(app, link));
  const dialog: HTMLDialogElement = el(
    "dialog",
    {
      class: "share",
      "aria-labelledby": "share-title",
      onclose: () => {
        dialog.remove();
        removeEventListener("popstate", close);
      },
      onpointerdown: (event: PointerEvent) => {
        pressedOutside = event.target === dialog;
      },
      onclick: (event: MouseEvent) => event.target === dialog && pressedOutside && close(),
    },
    el(
      "div",
      {},
      el("h2", { id: "share-title" }, t("Share this experiment")),
      iconButton("close", t("Close"), "close", close),
      qrCode(app, addressToShare(app)),
      copyable(t("Link"), "copy-address", t("Copy link"), addressToShare(app), copyStep),
      snippet(app, link),
      downloads(app, link, close),
    ),
  );
  // The second half of a double click would close what the first has opened, or save a file twice.
  dialog.addEventListener("click", ignoreSecondClick, { capture: true });
  // Back brings another experiment than the one that the dialog holds.
  addEventListener("popstate", close);
  document.body.append(dialog);
  dialog.showModal();
}
