import { t } from "../base/boot";
import { el } from "../base/dom";
import { icon } from "./widgets";

/** Copies through a selection, for where `navigator.clipboard` is missing, as over a classroom's plain http. */
function copySelection(text: string, near: HTMLElement): boolean {
  const holder = el("textarea", { class: "visually-hidden", readonly: true }, text);
  near.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  near.focus();
  return copied;
}

async function copy(text: string, near: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelection(text, near);
  }
}

export function copyButton(
  label: string,
  action: string,
  text: () => string,
  success = () => t("Copied"),
): HTMLButtonElement {
  const words = el("span", { class: "wide-only", "aria-live": "polite" }, label);
  let restoring = 0;
  const onclick = async () => {
    const copied = await copy(text(), button);
    words.textContent = copied ? success() : t("Could not copy");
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
