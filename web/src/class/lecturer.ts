import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, setText } from "../base/dom";
import { drawAnswers } from "./answer-marks";
import { type Hosted, Hosting } from "./hosting";
import { openInvitation } from "./invitation";
import { heldAtOf, keptClass, spacedCode, taughtHere } from "./kept";
import { mountLecturerPanel } from "./lecturer-panel";
import { askLessonQuestions } from "./lesson-questions";
import { steer } from "./steering";

function classBadge(hosting: Hosting): HTMLElement {
  const count = el("span", { class: "wide-only", "data-following": true });
  hosting.hosted.watch(
    (state) => [state.following, state.students],
    ({ following, students }) => setText(count, t("{following} of {students} following", { following, students })),
  );
  return el(
    "button",
    {
      class: "badge",
      "data-action": "show-class",
      title: t("Show how to join"),
      onclick: () => openInvitation(hosting),
    },
    el("strong", {}, spacedCode(hosting.hosted.state.invitation.code)),
    count,
  );
}

/** A tab that resumes a class shows what its round is about. */
function showRound(app: App, { round: { activity } }: Hosted): void {
  const link = activity?.challenge?.link ?? activity?.question?.link;
  if (link && boot.mode === "page") app.experiment.open(link, { playing: false, playhead: 0 });
}

/** Starts a class, or takes up the browser's, and puts its controls in place of the button. */
export async function teach(app: App, start: HTMLButtonElement, onended: () => void): Promise<void> {
  const [kept, taught] = [keptClass.read(), taughtHere.read()];
  let hosting: Hosting;
  try {
    hosting = await Hosting.begin(app);
  } catch (error) {
    const message = t("The class could not be started: {problem}", { problem: (error as Error).message });
    app.store.set({ inputError: { type: "error", message } });
    return;
  }
  const { hosted } = hosting;
  app.store.set({ inClass: true });
  app.store.flush(); // a lesson's own question leaves the plot before the class draws on it
  hosted.watch(
    (state) => [heldAtOf(state.round)],
    (state) => app.store.set({ heldAt: heldAtOf(state.round) }),
  );
  if (kept && taught !== kept.invitation.code) showRound(app, hosted.state);
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const arrived = !kept || (taught === kept.invitation.code && visit?.type === "navigate");
  const badge = classBadge(hosting);
  start.replaceWith(badge);
  const stops = [
    steer(app, hosting),
    mountLecturerPanel(app, hosting),
    drawAnswers(app, hosting),
    askLessonQuestions(app, hosting, arrived),
  ];
  hosted.watch(
    (state) => [state.ended],
    (state) => {
      if (!state.ended) return;
      for (const stop of stops) stop();
      app.store.set({ inClass: false });
      badge.replaceWith(start);
      onended();
    },
  );
  if (!kept) openInvitation(hosting);
}
