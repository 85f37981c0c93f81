import type { App } from "../app/app";
import { addressOf } from "../base/address";
import { boot, t } from "../base/boot";
import { el, fill, slot } from "../base/dom";
import { icon } from "../controls/widgets";
import { isHeld } from "../state/state";
import { heldAtOf, keptClass, spacedCode, taughtHere } from "./kept";

type ClassCode = typeof import("./lecturer") & typeof import("./student");

function bindHold({ store }: App): void {
  store.watch(
    (state) => [isHeld(state)],
    (state) => {
      document.documentElement.toggleAttribute("data-held", isHeld(state));
      for (const id of ["controls", "playback"]) slot(id).inert = isHeld(state);
    },
  );
}

/** Offers to start, resume or join a class, and loads the rest only when there is one. */
export function mountClass(app: App, host: HTMLElement, load: () => Promise<ClassCode>): void {
  bindHold(app);
  if (boot.class) {
    load().then(({ join }) => join(app, boot.class ?? ""));
    return;
  }
  const start = el("button", { "data-action": "start-class", onclick: () => teach() });

  async function teach(): Promise<void> {
    if (start.disabled || !start.isConnected) return;
    start.disabled = true;
    try {
      await (await load()).teach(app, start, offer);
    } finally {
      start.disabled = false;
    }
  }

  function label(code: string): void {
    if (start.dataset.resume === code) return; // a click is lost if the button's content is replaced under it
    start.dataset.resume = code;
    start.className = code ? "badge" : "quiet";
    if (code) fill(start, t("Resume"), el("strong", { class: "wide-only" }, spacedCode(code)));
    else fill(start, icon("present"), el("span", { class: "wide-only" }, t("Start a class")));
  }

  function offer(): void {
    const kept = keptClass.read();
    const code = kept?.invitation.code ?? "";
    label(code);
    if (!kept || taughtHere.read() !== code || !start.isConnected) return;
    // A reload must not show an open question's answer while the class's code loads.
    app.store.set({ heldAt: heldAtOf(kept.round), inClass: true });
    teach();
  }

  host.append(start);
  const join = el(
    "a",
    { href: addressOf("/r", `lang=${boot.lang}`), "data-action": "join-class" },
    t("Join a class with its code"),
  );
  document.querySelector('[data-action="display"] + *')?.append(el("p", { class: "join-link" }, join));
  offer();
  // Another tab, or this one before Back returned to this page, may have started or ended a class.
  addEventListener("storage", offer);
  addEventListener("pageshow", (event) => event.persisted && offer());
}
