// The dialog in which a user pastes the iterates that their own program printed.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import type { Iterates } from "../protocol";
import { removeRun, setPath } from "../state/edits";
import { tableBox } from "./table-box";
import { iconButton } from "./widgets";

const field = "iterates";
const lane = "iterates";

function summary({ count, fit, notes, comparison, agrees }: Iterates) {
  return [
    el("p", {}, [t("Iterates read: {n}.", { n: count }), ...notes].join(" ")),
    comparison && el("p", { class: "comparison", "data-agrees": String(agrees) }, comparison),
    fit < count &&
      el(
        "p",
        { class: "problem" },
        t("A link has room for only the first {n}. The comparison covers them all.", { n: fit }),
      ),
  ];
}

/** Opens the dialog. The iterates replace the run at `place`, or join the race if there is none. */
export function openIterates(app: App, place: number): void {
  const { store, requests, experiment } = app;
  let found: Iterates | null = null;
  const result = el("div", { class: "result", role: "status" });
  const race = el("button", { class: "primary", "data-action": "race-iterates", onclick: accept });

  function show(reply: Iterates | null, problem = ""): void {
    found = reply;
    fill(result, ...(reply ? summary(reply) : [problem && el("p", { class: "problem" }, problem)]));
    race.disabled = !reply?.fit;
    setText(race, reply && reply.fit < reply.count ? t("Draw the first {n}", { n: reply.fit }) : t("Draw them"));
  }

  /** Gives up the text that is being read. A refusal does not, since a busy server is asked again. */
  function withdraw(problem = ""): void {
    requests.cancel(lane);
    show(null, problem);
  }

  function read(text: string): void {
    found = null;
    race.disabled = true;
    if (!text.trim()) {
      withdraw();
      return;
    }
    // The run that is replaced is neither compared with nor takes room in the link.
    const { link, chosen } = store.state;
    const others = removeRun(place)(link, chosen);
    requests.ask(lane, { type: "iterates", link: others, text }, ({ header }) => {
      if (header.type === "iterates") show(header);
      else if (header.type === "error") show(null, header.message);
    });
  }

  function accept(): void {
    if (!found) return;
    const differs = found.comparison !== "" && !found.agrees && found.step < found.fit;
    experiment.edit(setPath(place, found.path), {
      replay: !differs,
      at: differs ? found.step : undefined,
      screen: {
        focus: place > 0 ? String(place + 1) : undefined,
        phase: undefined,
        map: undefined,
        ...(differs && { panel: "why" }),
      },
    });
    dialog.close();
  }

  const example = store.state.scene?.surface.curve
    ? "-4.0000\n-3.2800\n…"
    : "0  -4.0000  1.0000\n1  -3.2800  0.6400\n…";
  const box = tableBox(field, t("Your iterates"), example, read, withdraw);
  const dialog: HTMLDialogElement = el(
    "dialog",
    {
      class: "paste",
      "aria-labelledby": "iterates-title",
      onclose() {
        requests.cancel(lane);
        dialog.remove();
      },
    },
    el("h2", { id: "iterates-title" }, t("Your own iterates")),
    iconButton("close", t("Close"), "close", () => dialog.close()),
    el(
      "p",
      {},
      t("Paste or drop what your program printed: CSV, a spreadsheet’s cells, or the output of NumPy or MATLAB."),
    ),
    box.input,
    result,
    el("div", { class: "actions" }, box.choose, race),
  );
  box.acceptDrops(dialog);
  document.body.append(dialog);
  dialog.showModal();
  box.input.focus();
  show(null);
  box.refresh();
}
