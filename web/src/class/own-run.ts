import type { App } from "../app/app";
import { t } from "../base/boot";
import type { ClassChallenge } from "../protocol";
import { idOf, valuesOf, withKeys } from "../state/link";
import { isSettled } from "../state/state";
import type { Attendance } from "./attendance";

/**
 * A student's own run for a challenge. It is kept apart from the screen, which may show the lecturer's.
 * All the student's tabs share it, and only an edit or a choice of the student's changes it.
 */
export function ownRun({ store, experiment }: App, attendance: Attendance, { link, methods }: ClassChallenge) {
  const { seat } = attendance;
  const { roundId } = seat.state;
  /** While this tab shows it: the run as it was last read or written, and the count of gestures when it was opened. */
  let shown: { run: string; gesture: number } | undefined;

  function tuning() {
    const kept = attendance.kept.tuning;
    return kept?.roundId === roundId ? kept : { roundId, method: methods[0], runs: {} };
  }
  const runOf = (method = tuning().method): string => tuning().runs[method] ?? method;
  const onScreen = () => valuesOf(store.state.link, "run")[0];
  const keep = (run: string) =>
    attendance.keep({ tuning: { roundId, method: idOf(run), runs: { ...tuning().runs, [idOf(run)]: run } } });

  /** Puts it on screen, unless it is there already. */
  function open(): void {
    if (seat.state.tuning && shown?.run === runOf()) return;
    shown = { run: runOf(), gesture: store.state.gesture };
    attendance.startTuning();
    experiment.open(withKeys(link, { run: shown.run }));
  }

  function keepEdits(): void {
    const { state } = store;
    if (!seat.state.tuning || !shown || state.gesture === shown.gesture) return;
    if (onScreen() !== shown.run) keep(onScreen());
    shown.run = onScreen();
    if (!isSettled(state) || valuesOf(state.link, "start").join() === valuesOf(link, "start").join()) return;
    shown = undefined;
    open();
    seat.set({ problem: t("An entry must keep the challenge’s start.") });
  }

  function catchUp(): void {
    if (!seat.state.tuning) shown = undefined;
    else if (!document.hidden) open();
  }

  const listening = new AbortController();
  for (const type of ["storage", "visibilitychange", "pageshow"])
    addEventListener(type, catchUp, { signal: listening.signal });
  const stops = [
    store.watch((state) => [state.link, isSettled(state)], keepEdits),
    seat.watch((state) => [state.tuning], catchUp),
  ];
  return {
    runOf,
    open,
    choose(run: string): void {
      keep(run);
      shown = undefined;
      open();
    },
    /** Gives it as it stands now, and shows it. */
    current(): string {
      store.flush(); // leaving a box for the button has just edited the run
      open();
      return runOf();
    },
    stop(): void {
      listening.abort();
      for (const stop of stops) stop();
    },
  };
}
