import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, fill } from "../base/dom";
import type { InputError } from "../protocol";
import { join, split } from "../state/link";
import type { State } from "../state/state";
import { setInput } from "./inputs";
import { mountSocketAdvice } from "./socket-advice";
import { freshScreen } from "./surface";
import { iconButton } from "./widgets";

/** A refused input whose field has gone, as after a change of method. */
function orphanOf({ inputs }: State): string | undefined {
  const hasField = (name: string) => document.querySelector(`[data-problem="${CSS.escape(name)}"], select:focus`);
  return Object.keys(inputs).find((name) => inputs[name]?.status === "refused" && !hasField(name));
}

/** Refusals, warnings and a lost connection, over the top of the plot. */
export function mountNotices({ store, experiment }: App, host: HTMLElement): void {
  const [errors, news] = [el("div", { role: "alert" }), el("div", { role: "status" })];
  host.append(errors, news);
  mountSocketAdvice(store, host.appendChild(el("div", { role: "alert" })));

  const notice = (kind: string, dismiss: (() => void) | null, ...content: Child[]) =>
    el(
      "div",
      { class: `notice ${kind}`, "data-notice": kind },
      el("div", {}, ...content),
      dismiss && iconButton("close", t("Dismiss"), "dismiss", dismiss),
    );

  function offerButton({ label, link }: NonNullable<InputError["offer"]>): HTMLElement {
    const onclick = () => {
      const { experiment: offered } = split(link);
      experiment.gesture();
      experiment.open(join(offered, { ...store.state.screen, ...freshScreen, focus: undefined }));
    };
    return el("button", { "data-action": "offer", onclick }, label);
  }

  store.watch(
    (state) => [state.inputs, state.scene, state.waiting],
    (state) => {
      const orphan = state.scene && !state.waiting && orphanOf(state);
      if (!orphan) return;
      store.set({ inputError: state.inputs[orphan]?.error });
      setInput(store, orphan, undefined);
    },
  );
  store.watch(
    (state) => [state.inputError],
    ({ inputError }) => {
      if (!inputError) return fill(errors);
      const dismiss = () => store.set({ inputError: null });
      fill(
        errors,
        notice("error", dismiss, el("p", {}, inputError.message), inputError.offer && offerButton(inputError.offer)),
      );
    },
  );
  store.watch(
    (state) => [state.connection, ...state.warnings],
    ({ connection, warnings }) =>
      fill(
        news,
        connection === "full" && notice("offline", null, t("The server is full. Waiting for a free place…")),
        connection === "lost" && notice("offline", null, t("The connection to the server is lost. Trying again…")),
        warnings.length > 0 &&
          notice("warning", () => store.set({ warnings: [] }), ...warnings.map((text) => el("p", {}, text))),
      ),
  );
}
