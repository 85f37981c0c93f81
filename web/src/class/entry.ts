import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import { icon } from "../controls/widgets";
import { keptClass } from "./kept";

type ClassCode = typeof import("./lecturer") & typeof import("./student");

/** Offers to start a class, and loads the rest only when there is one. */
export function mountClass(app: App, host: HTMLElement, load: () => Promise<ClassCode>): void {
  if (boot.class) {
    load().then(({ join }) => join(app, boot.class ?? ""));
    return;
  }
  const teach = async () => (await load()).teach(app, start);
  const start = el(
    "button",
    { class: "quiet", "data-action": "start-class", onclick: teach },
    icon("present"),
    el("span", { class: "wide-only" }, t("Start a class")),
  );
  host.append(start);
  if (keptClass().read()) teach();
}
