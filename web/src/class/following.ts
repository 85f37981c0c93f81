import type { App } from "../app/app";
import { slot } from "../base/dom";
import type { ClassPose, ClassView, Frame, Vec } from "../protocol";
import { type Screen, split, valuesOf } from "../state/link";
import { draftRuns } from "../state/runs";
import { clockOf, isHeld, type State, tracksOf } from "../state/state";
import { pace } from "../state/timeline";

/** A student's own playback may be so many seconds off the lecturer's before it is set right. */
const slack = 0.3;
const playbackKeys = /^( |Arrow(Left|Right)|Page(Up|Down)|Home|End)$/;

/** The keys that change what is drawn without a gesture, as a tap on another run's card does. */
const pictureKeys = ["focus", "map", "stage", "phase"] as const;

/** What decides whether a draft fits the scene on show. */
const methodsOf = (link: string) =>
  [...valuesOf(link, "surface"), ...valuesOf(link, "run")].map((spec) => spec.split(",")[0]).join();

/** Keeps a student's screen on the lecturer's, until they make a move of their own. */
export class Follower {
  following = true;
  private pose: ClassPose = {};
  private page?: { link: string; lesson: string; moving: boolean };
  /** The lecturer's screen as last applied. Only its changes are taken, so a student may pick a tab or a theme. */
  private screen: Screen = {};
  private opened = "";

  constructor(
    private readonly app: App,
    private readonly onchange: () => void,
  ) {
    const { store } = app;
    const leave = () => this.follow(false);
    let { gesture } = store.state;
    store.watch(
      (state) => [state.gesture],
      (state) => {
        if (state.gesture !== gesture) leave();
        gesture = state.gesture;
      },
    );
    store.watch(
      ({ screen }) => pictureKeys.map((key) => screen[key]),
      ({ screen }) => this.page && pictureKeys.some((key) => screen[key] !== this.screen[key]) && leave(),
    );
    // A scene brings its own screen and playhead, which may be stale by the time it arrives.
    store.watch(
      (state) => [state.scene],
      () => this.following && this.apply(),
    );
    for (const type of ["click", "input"]) slot("playback").addEventListener(type, leave, true);
    addEventListener(
      "keydown",
      (event) => event.target === document.body && playbackKeys.test(event.key) && !isHeld(store.state) && leave(),
      true,
    );
  }

  get pointer(): Vec | undefined {
    return this.following ? this.pose.pointer : undefined;
  }

  follow(on: boolean): void {
    if (on === this.following) return;
    this.following = on;
    if (on) {
      [this.screen, this.opened] = [this.app.store.state.screen, ""];
      this.apply();
    }
    this.onchange();
  }

  see({ header, ...frame }: Frame<ClassView>): void {
    const { link, lesson = "", moving = false, draft, ...pose } = header;
    this.pose = pose;
    if (link) this.page = { link, lesson, moving };
    if (!this.following) return;
    const { store } = this.app;
    const experiment = split(link ?? "").experiment;
    if (
      draft &&
      store.state.scene &&
      experiment !== store.state.drawn &&
      methodsOf(experiment) === methodsOf(store.state.drawn)
    ) {
      const start = valuesOf(experiment, "start")[0].split(",").map(Number) as Vec;
      this.opened = "";
      this.app.experiment.showDraft(experiment, draftRuns({ ...frame, header: draft }));
      store.set({ start });
    }
    this.apply();
  }

  private apply(): void {
    if (!this.page) return;
    const { store } = this.app;
    const { experiment, screen } = split(this.page.link);
    const changed = (Object.keys({ ...this.screen, ...screen }) as (keyof Screen)[]).filter(
      (key) => screen[key] !== this.screen[key] && !["theme", "present", "lang"].includes(key),
    );
    this.screen = screen;
    if (changed.length > 0) this.app.show(Object.fromEntries(changed.map((key) => [key, screen[key]])));
    store.set({ lesson: this.page.lesson, ...this.playback(store.state) });
    if (experiment === this.opened || (this.page.moving && store.state.drawn === experiment)) return;
    this.opened = experiment;
    this.app.experiment.open(experiment, {
      get screen() {
        return store.state.screen;
      },
      ...this.playback(store.state),
    });
  }

  private playback(state: State): Partial<State> {
    const { playhead = Number.POSITIVE_INFINITY, speed } = this.pose;
    if (!speed) return { playing: false, playhead };
    const near = slack * speed * pace(tracksOf(state), clockOf(state), playhead);
    return { playing: true, speed, playhead: Math.abs(state.playhead - playhead) < near ? state.playhead : playhead };
  }
}
