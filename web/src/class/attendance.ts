import type { App } from "../app/app";
import { stored } from "../base/storage";
import type { ClassPresence, ClassReceipt, ClassReply, ClassStatus, ClassSubmission, Frame } from "../protocol";
import { Store } from "../state/store";
import { lookUp, newSecret, send } from "./common";
import type { Entry } from "./entry-link";
import { Follower } from "./following";

interface Answer {
  roundId: string;
  answer: ClassSubmission;
  /** From the receipt, once a server has taken it. */
  signature?: string;
}

/** What a student's browser keeps of a class, to be the same student in every tab and on any server. */
export interface KeptStudent {
  token: string;
  /** When it was last written, in milliseconds. */
  written: number;
  /** Whether a server has ever known this class. */
  found?: boolean;
  nickname?: string;
  /** The latest answer that a server has taken, and a later one that none has yet. */
  accepted?: Answer;
  pending?: Answer;
  /** The student's own runs in a challenge, by method, and the method in use. */
  tuning?: { roundId: string; method: string; entries: Record<string, Entry> };
}

export interface Seat extends Omit<ClassStatus, "type" | "live"> {
  member: string;
  presence: ClassPresence | "joining";
  following: boolean;
  /** The screen shows the student's own entry for a challenge. */
  tuning: boolean;
  /** What the server holds of the student's, in this round. */
  receipt?: ClassReceipt;
  /** An answer that the server has not taken yet. */
  unsent?: ClassSubmission;
  problem: string;
}

/** A class whose end the browser never heard of is forgotten after so many milliseconds. */
const memory = 24 * 60 * 60 * 1000;
/** About how often, in milliseconds, a student without a lecturer looks whether the class has moved or come back. */
const lookEvery = 3000;

const students = stored<Record<string, KeptStudent>>("localStorage", "zigzag.student");
const noRound = { roundId: "", phase: "idle", answers: 0 } as const;
const absentParts = { activity: undefined, leaders: undefined, tally: undefined, solution: undefined };

/** Holds a student's seat in a class, through lost connections and restarts. */
export class Attendance {
  readonly seat = new Store<Seat>({
    ...noRound,
    member: "",
    presence: "joining",
    following: true,
    tuning: false,
    problem: "",
  });
  readonly follower: Follower;
  private readonly token: string;
  /** The versions of the answers that were sent from this seat. */
  private readonly sent = new Set<number>();
  /** The version of the last answer that the server refused. */
  private refused = 0;

  constructor(
    private readonly app: App,
    readonly code: string,
    private readonly onview: () => void,
  ) {
    this.token = students.read()?.[code]?.token ?? newSecret();
    this.keep({});
    this.follower = new Follower(app, () => {
      const { following } = this.follower;
      this.seat.set({ following, ...(following && { tuning: false }) });
      this.attend();
    });
    this.join();
    this.lookSoon();
  }

  /** It is read afresh each time, since another tab may have changed it. */
  get kept(): KeptStudent {
    return students.read()?.[this.code] ?? { token: this.token, written: 0 };
  }

  keep(change: Partial<KeptStudent> | undefined): void {
    const others = Object.entries(students.read() ?? {}).filter(
      ([code, { written }]) => code !== this.code && Date.now() - written < memory,
    );
    const ended = !change || this.seat.state.presence === "ended";
    const all = ended ? others : [...others, [this.code, { ...this.kept, ...change, written: Date.now() }]];
    students.write(all.length > 0 ? Object.fromEntries(all) : undefined);
  }

  /** Leaves the lecturer's screen for the student's own run in a challenge. */
  startTuning(): void {
    this.follower.follow(false);
    this.seat.set({ tuning: true });
  }

  answer(given: Omit<ClassSubmission, "version">): void {
    const { pending, accepted } = this.kept;
    const version = Math.max(Date.now(), ((pending ?? accepted)?.answer.version ?? 0) + 1);
    this.keep({ pending: { roundId: this.seat.state.roundId, answer: { ...given, version } } });
    this.seat.set({ problem: "" });
    this.handIn();
  }

  private join(): void {
    send(this.app, "class", { type: "class-follow", token: this.token }, (frame) => this.receive(frame));
  }

  private attend(): void {
    send(this.app, "class-attend", { type: "class-attend", following: this.follower.following });
  }

  /** Sends the latest answer, unless the server has it. A closed round still takes one that was accepted in time. */
  private handIn(): void {
    const { roundId, phase, receipt } = this.seat.state;
    const { pending, accepted } = this.kept;
    const missing = [pending, accepted].filter(
      (kept) => kept?.roundId === roundId && kept.answer.version > (receipt?.answer?.version ?? 0),
    );
    this.seat.set({ unsent: missing[0]?.answer });
    const next = missing.find((kept) => phase === "open" || kept?.signature);
    if (!next || this.sent.has(next.answer.version)) return;
    const { version } = next.answer;
    this.sent.add(version);
    send(this.app, "class-answer", { type: "class-answer", ...next }, ({ header }) => {
      if (header.type !== "error" || header.retry || roundId !== this.seat.state.roundId) return;
      if (this.kept.pending?.answer.version === version) this.keep({ pending: undefined });
      this.refused = version;
      // The answer before the refused one may be missing too.
      if (next === pending) this.handIn();
      this.seat.set({ problem: header.message, unsent: undefined });
    });
  }

  private receive(frame: Frame<ClassReply>): void {
    const { header } = frame;
    if (header.type === "class-view") {
      this.follower.see({ ...frame, header });
      this.onview();
    } else if (header.type === "class-status") this.takeStatus(header);
    else if (header.type === "class-receipt") this.takeReceipt(header);
    else if (header.type === "class-seat") {
      this.sent.clear();
      this.keep({ found: true });
      this.seat.set({ member: header.member, presence: "joining", problem: "" });
      if (!this.follower.following) this.attend();
    } else if (header.type === "class-ended") {
      this.keep(undefined);
      this.seat.set({
        ...noRound,
        ...absentParts,
        presence: "ended",
        receipt: undefined,
        unsent: undefined,
        problem: "",
      });
    } else if (header.type === "error") this.seat.set({ presence: "joining", problem: header.message });
    else this.seat.set({ presence: "unknown" });
  }

  private takeStatus({ type: _, live, ...status }: ClassStatus): void {
    const before = this.seat.state;
    const sameRound = status.roundId === before.roundId;
    this.seat.set({ ...absentParts, ...status, presence: live ? "live" : "away" });
    if (sameRound) this.seat.set({ activity: before.activity });
    else this.seat.set({ receipt: undefined, unsent: undefined, problem: "" });
    if (status.phase !== "open" || before.phase === "open") return;
    this.sent.clear();
    this.seat.set({ problem: "" });
  }

  private takeReceipt(receipt: ClassReceipt): void {
    const { roundId, receipt: before } = this.seat.state;
    if (receipt.roundId !== roundId) return;
    const { answer, signature } = receipt;
    // The receipt of an earlier answer may arrive after a refusal, which then still stands.
    const newer = (answer?.version ?? 0) > Math.max(this.refused, before?.answer?.version ?? 0);
    if (newer || receipt.removed !== before?.removed) this.seat.set({ problem: "" });
    const { pending, accepted } = this.kept;
    if (answer && answer.version > (accepted?.answer.version ?? 0))
      this.keep({ accepted: { roundId, answer, signature } });
    if (answer && pending && answer.version >= pending.answer.version) this.keep({ pending: undefined });
    this.seat.set({ receipt });
    this.handIn();
  }

  private lookSoon(): void {
    setTimeout(() => this.look(), lookEvery * (0.5 + Math.random()));
  }

  private async look(): Promise<void> {
    const { presence } = this.seat.state;
    if (presence === "ended") return;
    const found = presence === "live" ? presence : await lookUp(this.code);
    if (found && found !== presence && presence === this.seat.state.presence) {
      this.app.requests.reconnect();
      this.join();
    }
    this.lookSoon();
  }
}
