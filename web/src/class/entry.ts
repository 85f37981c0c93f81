import { type App, deferred } from "../app";
import { boot, t } from "../boot";
import { icon } from "../controls/widgets";
import { el } from "../dom";

/** Where a lecturer's tab keeps its class, through reloads and from page to page. */
export const hostingKey = "zigzag.hosting";

/** Offers to start a class, and loads the rest only when there is one. */
export function mountClass(app: App, host: HTMLElement): void {
  if (boot.class) {
    deferred().then(({ join }) => join(app, boot.class ?? ""));
    return;
  }
  const teach = async () => (await deferred()).teach(app, start);
  const start = el(
    "button",
    { class: "quiet", "data-action": "start-class", onclick: teach },
    icon("present"),
    el("span", { class: "roomy" }, t("Start a class")),
  );
  host.append(start);
  if (sessionStorage.getItem(hostingKey)) teach();
}
