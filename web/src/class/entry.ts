import type { App } from "../app";
import { boot, t } from "../boot";
import { icon } from "../controls/widgets";
import { el } from "../dom";
import { lazy } from "../lazy";

/** Where a lecturer's tab keeps its class, through reloads and from page to page. */
export const hostingKey = "zigzag.hosting";

/** Offers to start a class, and loads the rest only when there is one. */
export function mountClass(app: App, host: HTMLElement): void {
  if (boot.class) {
    lazy(() => import("./student")).then((student) => student.join(app, boot.class ?? ""));
    return;
  }
  const teach = async () => (await lazy(() => import("./lecturer"))).teach(app, start);
  const start = el(
    "button",
    { class: "quiet", "data-action": "start-class", onclick: teach },
    icon("present"),
    el("span", { class: "roomy" }, t("Start a class")),
  );
  host.append(start);
  if (sessionStorage.getItem(hostingKey)) teach();
}
