import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { copyButton } from "../controls/copy";
import { iconButton } from "../controls/widgets";
import type { Hosting } from "./hosting";
import { spacedCode } from "./kept";

/** Shows the class's code, link and QR code, large enough for the back row. */
export function openInvitation({ hosted }: Hosting): void {
  const body = el("div", { class: "ways-to-join" });
  const count = el("p", { class: "count", role: "status" });

  function show(chosen = 0): void {
    const { code, links, command } = hosted.state.invitation;
    const link = links[chosen];
    const others = links.map((other, i) =>
      i === chosen ? null : el("button", { class: "link", onclick: () => show(i) }, new URL(other).host),
    );
    const unreachable = el(
      "div",
      { class: "unreachable", role: "alert" },
      el("p", {}, t("Phones cannot reach this class: the server listens on this computer alone.")),
      el("p", {}, t("Stop it and start it again as below. Leave this page open: the class keeps its code.")),
      el("code", {}, command),
    );
    const qr = el("img", {
      src: `${boot.base}/api/qr.svg?text=${encodeURIComponent(link)}`,
      alt: t("QR code of the link"),
    });
    fill(
      body,
      command ? unreachable : qr,
      el(
        "div",
        {},
        el("h2", { id: "invitation-title" }, t("Join the class")),
        el("p", { class: "code", "data-class-code": code }, spacedCode(code)),
        el(
          "p",
          { class: "address" },
          el("a", { href: link, target: "_blank", rel: "noopener" }, link.slice(0, -code.length), el("wbr"), code),
        ),
        copyButton(t("Copy link"), "copy-class", () => link),
        links.length > 1 &&
          el("p", { class: "note" }, t("If phones cannot open it, try this computer’s other addresses:"), ...others),
        count,
      ),
    );
  }

  const stops = [
    hosted.watch(
      (state) => [JSON.stringify(state.invitation)],
      () => show(),
    ),
    hosted.watch(
      (state) => [state.students],
      (state) => setText(count, t("Joined: {n}", { n: state.students })),
    ),
  ];
  const onclose = () => {
    for (const stop of stops) stop();
    dialog.remove();
  };
  const dialog: HTMLDialogElement = el(
    "dialog",
    { class: "invitation", "aria-labelledby": "invitation-title", onclose },
    iconButton("close", t("Close"), "close", () => dialog.close()),
    body,
  );
  document.body.append(dialog);
  dialog.showModal();
}
