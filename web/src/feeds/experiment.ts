import { boot } from "../base/boot";
import type { InputError, Scene } from "../protocol";
import { chosenAfter, chosenIn } from "../state/chosen";
import type { Edit } from "../state/edits";
import { type Input, renamed } from "../state/inputs";
import { split } from "../state/link";
import { reducedMotion } from "../state/player";
import type { Run } from "../state/runs";
import { endTime, isSettled, readerChoices, type State } from "../state/state";
import type { Store } from "../state/store";
import type { Requests } from "../transport/requests";
import { Drafts } from "./drafts";
import { type EditOptions, EditQueue, type QueuedEdit } from "./edit-queue";
import { gather } from "./stream";

/** A drag that has not moved for so many milliseconds has paused, and gets whole runs. */
const pause = 120;
/** A reply that takes longer is shown as it arrives. */
const slowReply = 250;

const isLong = (link: string) => [...link.matchAll(/steps[=:]([\de]+)/g)].some(([, steps]) => Number(steps) > 10_000);

const atEnd = { playing: false, playhead: Number.POSITIVE_INFINITY };

function playback(at: string | undefined): Pick<State, "playing" | "playhead"> {
  if (at) return { playing: false, playhead: Number(at) };
  return reducedMotion.matches ? atEnd : { playing: true, playhead: 0 };
}

/** What is being asked of the server. Drafts and whole runs are never asked for at once. */
type Activity = { kind: "idle" } | { kind: "drafting"; timer: number } | { kind: "running"; link: string };

/** The answer to the link that was sent. */
interface Answer {
  sent: string;
  scene: Scene;
  runs: Run[];
}

/**
 * Turns the user's edits into runs: drafts during a drag, and every step when it pauses. It alone
 * sets the state's link, scene and runs, and it never asks for an answer that it holds.
 */
export class Experiment {
  private readonly queue = new EditQueue();
  private readonly drafts: Drafts;
  private activity: Activity = { kind: "idle" };
  private answer: Answer | null = null;
  private refused: { sent: string; error: InputError } | null = null;
  private inGesture = false;
  /** The user has changed the link that was last opened. */
  private edited = false;

  constructor(
    private readonly store: Store<State>,
    private readonly requests: Requests,
  ) {
    this.drafts = new Drafts(store, requests);
  }

  /**
   * Opens a whole link, with what it says is on screen, but keeps the reader's theme, type size and language
   * unless it names them. `arrived` is applied with its first picture. It empties every field.
   */
  open(link: string, arrived: Partial<State> = {}, chosen = chosenIn(link)): void {
    this.inGesture = this.edited = false;
    this.queue.reset(this.queue.after([]).link ? undefined : { link: split(link).experiment, chosen });
    this.store.set({ inputs: {} });
    this.add({ apply: () => link, opened: arrived, chosen });
    this.update();
  }

  /** Changes the experiment, and keeps what is on screen. */
  edit(apply: Edit, options: EditOptions = {}): void {
    this.addByUser({ ...options, apply });
    this.update();
  }

  /** Follows a slider or a dragged point; `done` when it is released. */
  drag(apply: Edit, done: boolean, options: EditOptions = {}): void {
    const before = this.store.state.link;
    this.addByUser({ ...options, apply, ongoing: !done });
    const { link } = this.store.state;
    if (done) this.update();
    else if (link !== before) {
      this.begin({ kind: "drafting", timer: setTimeout(() => this.update(), pause) });
      this.store.set({ waiting: true, ...(this.store.state.playing && atEnd) });
      this.drafts.ask(link);
    }
  }

  /** Counts a change of the screen as part of a gesture, which `done` ends. */
  gesture(done = true): void {
    if (!this.inGesture) this.store.set({ gesture: this.store.state.gesture + 1 });
    this.inGesture = !done;
  }

  /** Ends the ongoing edit, as when the user leaves a text box. If it was refused, the experiment from before it returns. */
  finish(): void {
    if (!this.queue.ongoing) return;
    this.queue.finish();
    this.update();
  }

  /** Shows drafts that were made elsewhere, such as the lecturer's, and drops any edits of the user's. */
  showDraft(link: string, runs: Run[]): void {
    this.begin({ kind: "idle" });
    this.drafts.cancel();
    this.queue.reset({ link, chosen: chosenIn(link) });
    this.store.set({ link, drawn: link, drawnAs: link, drafting: true, waiting: false, runs });
  }

  private addByUser(edit: QueuedEdit): void {
    if (!this.queue.continues(edit)) {
      this.finish();
      this.inGesture = false;
      this.gesture();
    }
    const { state } = this.store;
    // A link names the last step by its number. A lesson means that very step; anyone else means the end.
    const atLastStep = isSettled(state) && !state.playing && state.playhead === Math.max(1, endTime(state));
    if (atLastStep && !this.edited && !state.lesson) this.store.set(atEnd);
    this.edited = true;
    const sent = Object.entries(edit.inputs ?? {}).map(([name, text]) => [
      name,
      { ...state.inputs[name], text, status: "sent" },
    ]);
    this.store.set({ inputs: { ...state.inputs, ...Object.fromEntries(sent) } });
    this.add(edit);
  }

  private get wanted(): string {
    return split(this.queue.after().link).experiment;
  }

  private add(edit: QueuedEdit): void {
    this.queue.add(edit);
    this.refused = null;
    this.store.set({ link: this.wanted, inputError: null });
  }

  /** Ends what the last activity had in flight. */
  private begin(next: Activity): void {
    if (this.activity.kind === "drafting") clearTimeout(this.activity.timer);
    if (this.activity.kind === "running") {
      this.requests.cancel("run");
      if (!this.answer?.runs.every((run) => run.verdict)) this.answer = null;
    }
    this.activity = next;
  }

  /** Takes the next step towards showing the experiment with all its edits. */
  private update(): void {
    const { batch } = this.queue;
    const { link } = this.queue.after(batch);
    const answers = ({ sent, scene }: Answer) => link === sent || link === split(scene.link).experiment;
    const running = this.activity.kind === "running" ? this.activity.link : null;
    const stillArriving = this.answer?.sent === running && this.answer && answers(this.answer);
    if (link !== running && !stillArriving) this.begin({ kind: "idle" });

    if (this.answer && answers(this.answer)) this.accept(this.answer, link);
    else if (this.refused?.sent === link) this.refuse(this.refused.error);
    else {
      this.store.set({ link: this.wanted, waiting: true });
      if (link !== running) this.run(link, batch);
    }
  }

  private run(link: string, batch: QueuedEdit[]): void {
    this.begin({ kind: "running", link });
    // A draft of this very link is worth waiting for: it comes first.
    if (!this.queue.ongoing) this.drafts.cancel();
    const askedAt = performance.now();
    let shown = false;
    const progress = (scene: Scene, runs: Run[], last: boolean) => {
      const { state } = this.store;
      const drafted = state.drafting && state.drawn === link;
      // With no picture to keep, the scene is shown at once, so that its contours do not queue behind every step.
      if (!last && !shown && state.scene && (drafted || performance.now() - askedAt < slowReply)) return;
      if (last) this.activity = { kind: "idle" };
      this.answer = { sent: link, scene, runs };
      if (shown) this.store.set({ runs });
      else this.update();
      shown = true;
      // Contours and marks are asked for now, and not a frame later.
      if (last) this.store.flush();
    };
    const failed = (error: InputError) => {
      // A busy server is asked again, so the edits still stand.
      if (!error.retry) this.begin({ kind: "idle" });
      if (error.retry || shown) return this.store.set({ inputError: error });
      this.refused = { sent: link, error };
      this.update();
    };
    const request = { type: "run", link, fill: batch.some((edit) => edit.fill) || undefined } as const;
    // A class keeps to one connection each, since a hall may be all that the server can hold.
    if (isLong(link) && !boot.class) this.requests.askAside("run", request, gather(progress, failed));
    else this.requests.ask("run", request, gather(progress, failed));
  }

  private accept(answer: Answer, link: string): void {
    const { batch } = this.queue;
    const { scene } = answer;
    const canonical = split(scene.link).experiment;
    const chosen = chosenAfter(this.queue.after(batch).chosen, canonical);
    this.queue.accept(canonical);
    this.show(answer);
    this.store.set({ chosen, ...(this.store.state.inputError?.retry && { inputError: null }) });
    if (batch.length > 0) this.store.set({ warnings: scene.warnings });
    for (const edit of batch) this.store.set(this.effectsOf(edit, link === answer.sent ? scene.link : ""));
    this.releaseInputs();
    // Edits may have been held back while the one at fault was looked for.
    if (this.queue.batch.some((edit) => !batch.includes(edit))) this.update();
  }

  private effectsOf({ opened, screen, replay, at: step, showPath, rename }: QueuedEdit, link: string): Partial<State> {
    const { state } = this.store;
    if (opened) {
      const { at, ...linked } = split(link).screen;
      return { screen: { ...readerChoices(state), ...linked }, pick: 0, followed: 0, ...playback(at), ...opened };
    }
    return {
      ...(rename && { inputs: renamed(state.inputs, rename) }),
      ...(screen && { screen: { ...state.screen, ...screen } }),
      ...(replay ? playback(undefined) : (state.playing || (showPath && state.playhead === 0)) && atEnd),
      ...(step !== undefined && playback(String(step))),
    };
  }

  private refuse(error: InputError): void {
    const { batch } = this.queue;
    const culprit = this.queue.refuse();
    if (batch.length <= 1) this.report({ ...error, offer: culprit?.offer ?? error.offer }, culprit?.inputs);
    if (batch.length > 0 && !culprit?.ongoing) this.update();
    else if (this.answer) this.show(this.answer);
  }

  /** Puts an error under the fields that it came from, or else in a notice. */
  private report(inputError: InputError, from: EditOptions["inputs"] = {}): void {
    const { inputs } = this.store.state;
    const texts = Object.entries(from);
    // A field that the user has typed in again keeps the newer text.
    const marked = texts
      .filter(([name, text]) => (inputs[name]?.text ?? text) === text)
      .map(([name, text]): [string, Input] => [name, { text, status: "refused", error: inputError }]);
    this.store.set(texts.length > 0 ? { inputs: { ...inputs, ...Object.fromEntries(marked) } } : { inputError });
  }

  private show({ sent, scene, runs }: Answer): void {
    this.drafts.cancel();
    const link = split(scene.link).experiment;
    this.store.set({
      scene,
      runs,
      link,
      drawn: link,
      drawnAs: split(sent).experiment,
      start: scene.start,
      drafting: false,
      waiting: false,
    });
  }

  /** A field whose edit is accepted and finished shows the value in force again. */
  private releaseInputs(): void {
    const inputs = Object.entries(this.store.state.inputs).flatMap(([name, input]) => {
      if (input?.status !== "sent") return [[name, input]];
      return this.queue.holds(name) ? [[name, { ...input, error: undefined }]] : [];
    });
    this.store.set({ inputs: Object.fromEntries(inputs) });
  }
}
