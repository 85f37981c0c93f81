// The dialog in which a user pastes a table, and picks its columns.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import type { Data } from "../protocol";
import { type DataKeys, pointsOf, setRows, straightLine } from "../state/data";
import { decode, encode, valuesOf } from "../state/link";
import { lastReading } from "./data";
import { freshScreen } from "./surface";
import { tableBox } from "./table-box";
import { iconButton } from "./widgets";

const lane = "data";

/** The link's rows as a table. */
function tableOf(link: string): string {
  const header = valuesOf(link, "columns")[0]?.split(",").map(decode) ?? [];
  const rows = [header.length === 2 && header.every(Boolean) ? header : ["x", "y"], ...pointsOf(link)];
  return rows.map((row) => row.join("\t")).join("\n");
}

/** What else must change for these rows, and the sentences that say so. */
function consequences({ binary, modelProblem }: Data, link: string) {
  const keys: DataKeys = {};
  const notes: string[] = [];
  if (binary !== (valuesOf(link, "loss")[0] === "logistic")) {
    keys.loss = binary ? "logistic" : "squares";
    notes.push(
      binary
        ? t("Every y is 0 or 1, so the loss becomes logistic.")
        : t("Not every y is 0 or 1, so the loss becomes the squared error."),
    );
  }
  if (modelProblem) {
    Object.assign(keys, { model: encode(straightLine), let: null });
    notes.push(modelProblem, t("If you go on, a straight line takes the model’s place."));
  }
  return { keys, notes };
}

const sampleNote = ({ count, fit }: Data, seed: number) =>
  fit < count && t("A random sample of the {n} rows read, with seed {seed}.", { n: count, seed });

export function openTable(app: App, given?: File | string): void {
  const { store, requests, experiment } = app;
  if (document.querySelector("dialog[open]")) return;
  let found: Data | null = null;
  /** The user's choice of columns, which holds for as long as the table has the same ones. */
  let picked: { columns: [number, number]; among: string } | undefined;
  const result = el("div", { class: "result", role: "status" });
  const use = el("button", { class: "primary", "data-action": "use-data", onclick: accept });

  function pick(): void {
    picked = { columns: [menus[0].selectedIndex, menus[1].selectedIndex], among: headings() };
    read(box.input.value);
  }
  const menus = ["x", "y"].map((name) => el("select", { "data-column": name, onchange: pick }));
  const headings = () => [...menus[0].options].map((option) => option.value).join("\n");
  const seedBox = el("input", {
    class: "number",
    type: "number",
    min: 0,
    max: 1e9,
    value: 1,
    required: true,
    "data-sample-seed": true,
    oninput: () => read(box.input.value),
  });
  const seed = () => (seedBox.validity.valid ? seedBox.valueAsNumber : 1);
  const seedRow = el("label", {}, t("Seed"), seedBox);
  const columns = el(
    "div",
    { class: "columns" },
    ...menus.map((menu) => el("label", {}, el("var", {}, menu.dataset.column), menu)),
    seedRow,
  );

  function summary(reply: Data) {
    const { count, fit, notes, problem } = reply;
    const tooMany = t("A link has room for only {n} of them. The command line takes up to 10,000.", { n: fit });
    return [
      el("p", {}, [t("Rows read: {n}.", { n: count }), ...notes].join(" ")),
      el("p", { class: "problem" }, problem || (fit < count && tooMany)),
      !problem && el("p", {}, consequences(reply, store.state.link).notes.join(" ")),
    ];
  }

  function show(reply: Data | null, problem = ""): void {
    found = reply?.problem ? null : reply;
    fill(result, ...(reply ? summary(reply) : [problem && el("p", { class: "problem" }, problem)]));
    const sampled = found !== null && found.fit < found.count;
    [use.disabled, columns.hidden, seedRow.hidden] = [!found, !reply, !sampled];
    setText(use, sampled ? t("Use a random sample of {n}", { n: found?.fit ?? 0 }) : t("Use these rows"));
    if (!reply) return;
    if (headings() !== reply.columns.join("\n"))
      for (const menu of menus) fill(menu, ...reply.columns.map((name) => el("option", { value: name }, name)));
    for (const [i, menu] of menus.entries()) menu.selectedIndex = reply.picked[i];
  }

  /** Gives up the text that is being read. A refusal does not, since a busy server is asked again. */
  function withdraw(problem = ""): void {
    requests.cancel(lane);
    show(null, problem);
  }

  function read(text: string): void {
    found = null;
    use.disabled = true;
    if (!text.trim()) {
      withdraw();
      return;
    }
    const request = { type: "data", link: store.state.drawn, text, columns: picked?.columns, seed: seed() } as const;
    requests.ask(lane, request, ({ header }) => {
      if (header.type === "error") show(null, header.message);
      if (header.type !== "data") return;
      if (!picked || picked.among === header.columns.join("\n")) return show(header);
      picked = undefined;
      read(text);
    });
  }

  function accept(): void {
    const { scene, link } = store.state;
    if (!found || !scene) return;
    const note = [sampleNote(found, seed()), ...found.notes].filter(Boolean).join(" ");
    lastReading.write({ rows: found.rows, note });
    const keys = { data: found.rows, columns: found.names || null, ...consequences(found, link).keys };
    experiment.edit(setRows(scene, keys), { replay: true, screen: freshScreen });
    dialog.close();
  }

  const box = tableBox(lane, t("Your data"), "x\ty\n1\t2.1\n2\t3.9\n…", read, withdraw);
  const showRows = () => {
    box.input.select();
    // Unlike a new value, an insertion can be undone.
    if (!document.execCommand("insertText", false, tableOf(store.state.drawn))) box.set(tableOf(store.state.drawn));
  };
  const dialog: HTMLDialogElement = el(
    "dialog",
    {
      class: "paste",
      "aria-labelledby": "data-title",
      onclose() {
        requests.cancel(lane);
        dialog.remove();
      },
    },
    el("h2", { id: "data-title" }, t("Your own data")),
    iconButton("close", t("Close"), "close", () => dialog.close()),
    el(
      "p",
      {},
      t("Paste a spreadsheet’s cells, or drop a CSV file."),
      " ",
      el("button", { class: "link", "data-action": "show-rows", onclick: showRows }, t("Edit the rows on show")),
    ),
    box.input,
    columns,
    result,
    el("div", { class: "actions" }, box.choose, use),
  );
  box.acceptDrops(dialog);
  document.body.append(dialog);
  dialog.showModal();
  show(null);
  if (given instanceof File) box.load(given);
  else if (given) box.set(given);
  else box.refresh();
  // What is pasted next takes the place of an earlier table.
  box.input.select();
  box.input.scrollTop = 0;
}
