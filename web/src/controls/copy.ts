import { t } from "../base/boot";
import { el } from "../base/dom";
import { icon } from "./widgets";

/** Copies through a selection, since `navigator.clipboard` is missing over plain http, as in a classroom. */
function copy(text: string, near: HTMLElement): boolean {
  const holder = el("textarea", { class: "visually-hidden", readonly: true }, text);
  near.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  near.focus();
  return copied;
}

export function copyButton(label: string, action: string, text: () => string): HTMLButtonElement {
  const words = el("span", { class: "wide-only", "aria-live": "polite" }, label);
  let restoring = 0;
  const onclick = () => {
    const copied = copy(text(), button);
    words.textContent = copied ? t("Copied") : t("Could not copy");
    button.classList.toggle("done", copied);
    clearTimeout(restoring);
    restoring = setTimeout(() => {
      words.textContent = label;
      button.classList.remove("done");
    }, 1600);
  };
  const button = el("button", { class: "copy", "data-action": action, onclick }, icon("link"), words);
  return button;
}
