import type { App } from "../app/app";
import { t } from "../base/boot";
import { pointMarks } from "../lessons/answer-form";
import { type ClassPath, linkKeys, type Mark } from "../protocol";
import { valuesOf } from "../state/link";
import type { Track } from "../state/picture";
import { draftRuns } from "../state/runs";
import type { Hosted, Hosting } from "./hosting";

/** More paths than these would hide one another, so the other entries show only where they ended. */
const [drawnEntries, labelledEntries] = [6, 3];
const tracks = new WeakMap<ClassPath, Track>();

function trackOf(path: ClassPath): Track {
  const payload = () => Uint8Array.from(atob(path.payload ?? ""), (character) => character.charCodeAt(0));
  const track = tracks.get(path) ?? draftRuns({ id: 0, last: true, header: path.draft, payload: payload() })[0].track;
  tracks.set(path, track);
  return track;
}

const surfaceOf = (link: string) =>
  linkKeys
    .flatMap(({ name, role }) => (role === "landscape" && name !== "domain" ? valuesOf(link, name) : []))
    .join("&");

function entryMarks({ round, answers, standings = [] }: Hosted) {
  const entries = standings.flatMap((standing) => {
    const path = answers[standing.member]?.path;
    return path ? [{ ...standing, track: trackOf(path) }] : [];
  });
  const ghosts = entries.slice(0, drawnEntries).map(({ track, rank, nickname, method }, i) => ({
    track,
    label: i < labelledEntries ? `${rank}. ${nickname}`.trim() : "",
    place: (round.activity?.challenge?.methods.indexOf(method) ?? 0) % 8,
    vivid: i < labelledEntries,
  }));
  const at = entries
    .slice(drawnEntries)
    .flatMap(({ track: { x, y, count } }) => (count > 0 ? [x[count - 1], y[count - 1]] : []));
  const ends: Mark = { shape: "points", role: "probe", at, name: t("where the other entries ended") };
  return { ghosts, overlay: at.length > 0 ? [ends] : [] };
}

/** Puts the class's guesses and entries on the lecturer's plot, while it shows their surface. Returns how to stop. */
export function drawAnswers({ store }: App, { hosted }: Hosting): () => void {
  function draw(): void {
    const { state } = hosted;
    const { challenge, question } = state.round.activity ?? {};
    const link = challenge?.link ?? question?.link;
    if (!link || surfaceOf(link) !== surfaceOf(store.state.drawn)) store.set({ overlay: [], ghosts: [] });
    else store.set(challenge ? entryMarks(state) : { overlay: pointMarks(state), ghosts: [] });
  }
  const stops = [
    hosted.watch((state) => [state.round, state.answers, JSON.stringify([state.standings, state.solution])], draw),
    store.watch((state) => [state.scene], draw),
  ];
  return () => {
    for (const stop of stops) stop();
    store.set({ overlay: [], ghosts: [] });
  };
}
