import type { App } from "../app/app";
import { t } from "../base/boot";
import type { ClassChallenge } from "../protocol";
import { idOf, valuesOf } from "../state/link";
import { rulesOf } from "../state/rules";
import { isSettled } from "../state/state";
import type { Attendance, KeptStudent } from "./attendance";
import { type Entry, entryLink, firstEntry, typedRule } from "./entry-link";

/**
 * A student's own run for a challenge. It is kept apart from the screen, which may show the lecturer's.
 * All the student's tabs share it, and only an edit or a choice of the student's changes it.
 */
export function ownRun({ store, experiment }: App, attendance: Attendance, { link, methods }: ClassChallenge) {
  const { seat } = attendance;
  const { roundId } = seat.state;
  /** While this tab shows it: its link as it was last read or written, and the count of gestures when it was opened. */
  let shown: { link: string; gesture: number } | undefined;

  function tuning(): NonNullable<KeptStudent["tuning"]> {
    const kept = attendance.kept.tuning;
    return kept?.roundId === roundId ? kept : { roundId, method: methods[0], entries: {} };
  }
  const entryOf = (method = tuning().method): Entry => tuning().entries[method] ?? firstEntry(method);
  const onScreen = (): Entry => ({
    run: valuesOf(store.state.link, "run")[0],
    rule: rulesOf(store.state.link).find(({ name }) => name === typedRule)?.source,
  });
  function keep(entry: Entry): void {
    const method = idOf(entry.run ?? "");
    attendance.keep({ tuning: { roundId, method, entries: { ...tuning().entries, [method]: entry } } });
  }

  /** Puts it on screen, unless it is there already. */
  function open(): void {
    const own = entryLink(link, entryOf());
    if (seat.state.tuning && shown?.link === own) return;
    shown = { link: own, gesture: store.state.gesture };
    attendance.startTuning();
    experiment.open(own);
  }

  function keepEdits(): void {
    const { state } = store;
    if (!seat.state.tuning || !shown || state.gesture === shown.gesture) return;
    const edited = entryLink(link, onScreen());
    if (edited !== shown.link) keep(onScreen());
    shown.link = edited;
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
    entryOf,
    open,
    choose(entry: Entry): void {
      keep(entry);
      shown = undefined;
      open();
    },
    /** Gives it as it stands now, and shows it. */
    current(): Entry {
      store.flush(); // leaving a box for the button has just edited the run
      open();
      return entryOf();
    },
    stop(): void {
      listening.abort();
      for (const stop of stops) stop();
    },
  };
}
