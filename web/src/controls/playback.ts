import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { clockOf, endTime, focusOf, phaseOf, timeNow } from "../state/state";
import type { Clock } from "../state/timeline";
import { icon, iconButton, options } from "./widgets";

export const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** For a method whose steps have parts, such as a generation: a button for each. */
export function phaseButtons({ store, player }: App): HTMLElement {
  const element = el("div", { class: "phases", role: "group", "aria-label": t("Phases of a step") });
  const phasesOf = ({ scene } = store.state) => scene?.runs[focusOf(store.state)]?.phases ?? [];

  function choose(phase: number): void {
    player.seek(Math.max(1, Math.ceil(store.state.playhead)));
    player.setPhase(phase);
  }

  store.watch(
    () => phasesOf(),
    () => {
      const button = (name: string, phase: number) =>
        el("button", { "data-phase": phase, onclick: () => choose(phase) }, name);
      element.hidden = phasesOf().length === 0;
      fill(element, ...[t("whole step"), ...phasesOf()].map(button));
    },
  );
  store.watch(
    (state) => [phaseOf(state), ...phasesOf()],
    (state) => {
      for (const [phase, button] of [...element.children].entries()) {
        button.setAttribute("aria-pressed", String(phase === phaseOf(state)));
      }
    },
  );
  return element;
}

/** Play, step, scrub, and what the playhead counts. */
export function mountPlayback({ store, player }: App, host: HTMLElement): void {
  const play = iconButton("play", t("Play"), "play", () => player.toggle());
  play.className = "play square";
  const scrubber = el("input", {
    type: "range",
    min: 0,
    "aria-label": t("Playhead"),
    "data-scrubber": true,
    oninput: () => player.seek(scrubber.valueAsNumber),
  });
  const counter = el("span", { class: "counter", "data-counter": true });
  const clock = el(
    "select",
    {
      "aria-label": t("Line the runs up by"),
      "data-clock": true,
      onchange: () => player.setClock(clock.value as Clock),
    },
    ...options([
      { id: "k", label: t("steps") },
      { id: "evals", label: t("evaluations") },
    ]),
  );
  const speed = el(
    "select",
    {
      "aria-label": t("Speed"),
      title: t("Speed"),
      "data-speed": true,
      onchange: () => store.set({ speed: Number(speed.value) }),
    },
    ...options(speeds.map((factor) => ({ id: String(factor), label: `${factor}×` }))),
  );
  fill(
    host,
    iconButton("first", t("Go to the start"), "first", () => player.seek(0)),
    iconButton("back", t("Step back"), "back", () => player.step(-1)),
    play,
    iconButton("forward", t("Step forward"), "forward", () => player.step(1)),
    scrubber,
    el("span", { class: "clock" }, counter, clock),
    speed,
  );

  store.watch(
    (state) => [state.playing, state.speed, clockOf(state)],
    (state) => {
      play.title = play.ariaLabel = state.playing ? t("Pause") : t("Play");
      fill(play, icon(state.playing ? "pause" : "play"));
      speed.value = String(state.speed);
      clock.value = clockOf(state);
    },
  );
  store.watch(
    (state) => [Math.ceil(timeNow(state)), endTime(state)],
    (state) => {
      const [now, end] = [Math.ceil(timeNow(state)), endTime(state)];
      scrubber.max = String(end);
      scrubber.valueAsNumber = now;
      counter.style.minWidth = `${2 * Math.max(3, String(end).length) + 2}ch`;
      setText(counter, `${now} / ${end}`);
    },
  );
}
