import { boot, t } from "../../base/boot";
import { el, fill, slot } from "../../base/dom";
import type { Failure, Loading } from "./transport";

export function describeFailure(cause: Failure): string {
  if (cause === "download") return t("A part of this page did not arrive. Check the connection, and try again.");
  if (cause === "stopped") return t("The computation stopped, perhaps for lack of memory.");
  return t("This page needs WebAssembly, which this browser lacks or has switched off.");
}

/** Keeps the bar over the plot up to date. The styles hide it once the plot is painted. */
export function showLoading(): Loading {
  const host = slot("loading");
  const bar = host.querySelector("progress");
  return {
    progress: (bytes) => bar?.setAttribute("value", String(bytes / boot.engine)),
    failed(cause) {
      const again = el("button", { "data-action": "reload", onclick: () => location.reload() }, t("Try again"));
      host.dataset.failed = cause;
      const sentence = el("span", {}, describeFailure(cause));
      fill(host.querySelector("[role=status]") ?? host, sentence, cause !== "unsupported" && again);
    },
  };
}
