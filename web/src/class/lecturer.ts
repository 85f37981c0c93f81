import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import type { Track } from "../state/picture";
import { draftRuns } from "../state/runs";
import { cloud, setSuspense, spacedCode } from "./common";
import { mountDesk } from "./desk";
import { type Hall, Hosting } from "./hosting";
import { openInvitation } from "./invitation";
import { keptClass } from "./kept";
import type { Answer } from "./messages";
import { steer } from "./steering";

const labelledEntries = 3;
const tracks = new WeakMap<Answer, Track>();

function trackOf(answer: Answer): Track | undefined {
  if (answer.draft && !tracks.has(answer)) {
    const payload = Uint8Array.from(atob(answer.path ?? ""), (character) => character.charCodeAt(0));
    tracks.set(answer, draftRuns({ id: 0, last: true, header: answer.draft, payload })[0].track);
  }
  return tracks.get(answer);
}

/** Puts the class's guesses and entries on the lecturer's plot. */
function drawAnswers(app: App, { activity, answers, ranks, hidden }: Hall): void {
  const all = Object.values(answers);
  const guesses = all.flatMap((answer) => answer.guess ?? []);
  const ghosts = all.flatMap((answer) => {
    const track = trackOf(answer);
    const rank = ranks[answer.member];
    const name = (!hidden.includes(answer.member) && answer.nickname) || "";
    const label = rank <= labelledEntries ? `${rank}. ${name}`.trim() : "";
    const place = (activity.methods?.indexOf(answer.method ?? "") ?? 0) % 8;
    return track ? [{ track, label, place, vivid: true }] : [];
  });
  app.store.set({ overlay: guesses.length > 0 ? [cloud(guesses)] : [], ghosts });
  setSuspense(activity.kind === "predict" && activity.open);
}

/** Starts a class, or takes up this tab's, and puts its controls in place of the button. */
export async function teach(app: App, start: HTMLButtonElement): Promise<void> {
  const fresh = !keptClass().read();
  let hosting: Hosting;
  start.disabled = true;
  try {
    hosting = await Hosting.begin(app);
  } catch (error) {
    const message = t("The class could not be started: {problem}", { problem: (error as Error).message });
    app.store.set({ refusal: { type: "error", message } });
    return;
  } finally {
    start.disabled = false;
  }
  const { hall } = hosting;
  const count = el("span", { class: "wide-only", "data-following": true });
  const badge = el(
    "button",
    {
      class: "badge",
      "data-action": "show-class",
      title: t("Show how to join"),
      onclick: () => openInvitation(hosting),
    },
    el("strong", {}, spacedCode(hall.state.invitation.code)),
    count,
  );
  start.replaceWith(badge);
  steer(app, hosting);
  const desk = mountDesk(app, hosting);

  hall.watch(
    (state) => [state.following, state.students],
    ({ following, students }) => setText(count, t("{following} of {students} following", { following, students })),
  );
  hall.watch(
    (state) => [state.activity, state.answers, JSON.stringify(state.ranks), state.hidden],
    (state) => drawAnswers(app, state),
  );
  hall.watch(
    (state) => [state.ended],
    (state) => {
      if (!state.ended) return;
      badge.replaceWith(start);
      desk.remove();
    },
  );
  if (fresh) openInvitation(hosting);
}
