import { t } from "../base/boot";
import { el } from "../base/dom";
import { stored } from "../base/storage";
import { maxTableRequest } from "../protocol";

/** The rest of a request is for the link. */
const mostBytes = maxTableRequest - 64 * 1024;

/**
 * A box for a table that is typed, pasted, dropped or chosen as a file. Its text outlasts the box and a
 * reload. The server reads the table.
 */
export function tableBox(
  name: string,
  label: string,
  placeholder: string,
  read: (text: string) => void,
  refuse: (problem: string) => void,
) {
  const saved = stored<string>("sessionStorage", `table-${name}`);
  const tooLarge = () => refuse(t("The page takes a table of up to 2 MB. The command line takes a larger one."));
  const input = el("textarea", {
    "aria-label": label,
    "data-table": name,
    placeholder,
    rows: 9,
    wrap: "off",
    spellcheck: "false",
    oninput: changed,
  });
  input.value = saved.read() ?? "";

  function changed(): void {
    saved.write(input.value);
    if (new Blob([JSON.stringify(input.value)]).size > mostBytes) tooLarge();
    else read(input.value);
  }

  async function load(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > mostBytes) return tooLarge();
    input.value = await file.text();
    picker.value = "";
    changed();
  }

  const picker: HTMLInputElement = el("input", { type: "file", hidden: true, onchange: () => load(picker.files?.[0]) });
  return {
    input,
    choose: el(
      "span",
      {},
      el("button", { "data-action": "choose-file", onclick: () => picker.click() }, t("Choose a file")),
      picker,
    ),
    /** Reads the text that the box has, such as one from an earlier visit. */
    refresh: changed,
    load,
    set(text: string): void {
      input.value = text;
      changed();
    },
    acceptDrops(target: HTMLElement): void {
      target.addEventListener("dragover", (event) => event.preventDefault());
      target.addEventListener("drop", (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        load(event.dataTransfer.files[0]);
      });
    },
  };
}
