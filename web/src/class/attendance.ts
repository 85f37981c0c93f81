import type { App } from "../app/app";
import { type Stored, stored } from "../base/storage";
import type { Frame } from "../protocol";
import { Store } from "../state/store";
import { newSecret, tell } from "./common";
import { Follower } from "./following";
import type { ClassReply, Standing, Status, Submission } from "./messages";

/** What a student's tab keeps, to be the same student after a reload or on another server. */
interface Kept {
  token: string;
  nickname: string;
  /** The latest answer, and its round. */
  answer?: Omit<Submission, "member"> & { round: number };
}

export interface Seat extends Kept, Omit<Status, "type"> {
  member: string;
  following: boolean;
  ended: boolean;
  standing?: Standing;
  /** Whether the server has the latest answer. */
  received: boolean;
  problem: string;
}

/** How long, give or take, a student waits for the lecturer before trying the server that the code now leads to. */
const patience = 3000;

/** Holds a student's seat in a class, through lost connections and restarts. */
export class Attendance {
  readonly seat: Store<Seat>;
  readonly follower: Follower;
  private readonly kept: Stored<Kept>;
  private retrying = 0;

  constructor(
    private readonly app: App,
    code: string,
    private readonly onview: () => void,
  ) {
    this.kept = stored("sessionStorage", `zigzag.class.${code}`);
    const kept: Kept = this.kept.read() ?? { token: newSecret(), nickname: "" };
    const activity = { kind: "", round: 0, open: false } as const;
    const quiet = { member: "", live: false, answers: 0, ended: false, received: false, problem: "" };
    this.seat = new Store<Seat>({ ...kept, ...quiet, activity, following: true });
    this.keep({});
    this.follower = new Follower(app, () => {
      this.seat.set({ following: this.follower.following });
      this.attend();
    });
    this.join();
  }

  answer(answer: Omit<Submission, "member">): void {
    const { activity, nickname } = this.seat.state;
    this.keep({ answer: { ...answer, round: activity.round }, nickname: answer.nickname ?? nickname, received: false });
    this.handIn();
  }

  private keep(change: Partial<Seat>): void {
    this.seat.set(change);
    const { token, nickname, answer } = this.seat.state;
    this.kept.write({ token, nickname, answer });
  }

  private join(): void {
    tell(this.app, "class", { type: "class-follow", token: this.seat.state.token }, (frame) => this.hear(frame));
  }

  private attend(): void {
    tell(this.app, "class-attend", { type: "class-attend", following: this.follower.following });
  }

  private handIn(): void {
    const { answer, activity, live } = this.seat.state;
    if (!answer || answer.round !== activity.round || !activity.open || !live) return;
    tell(this.app, "class-answer", { type: "class-answer", ...answer }, ({ header }) => {
      if (header.type === "class-receipt") this.seat.set({ received: true, standing: header.standing, problem: "" });
      else if (header.type === "error")
        this.keep({ problem: header.message, ...(!header.retry && { answer: undefined }) });
    });
  }

  private hear(frame: Frame<ClassReply>): void {
    const { header } = frame;
    if (header.type === "class-view") {
      this.follower.see({ ...frame, header });
      this.onview();
    } else if (header.type === "class-status") this.update(header);
    else if (header.type === "class-seat") {
      this.seat.set({ member: header.member, live: false, problem: "" });
      if (!this.follower.following) this.attend();
    } else if (header.type === "class-ended") {
      clearTimeout(this.retrying);
      this.kept.write(undefined);
      this.seat.set({
        ended: true,
        live: false,
        activity: { kind: "", round: 0, open: false },
        guesses: [],
        leaders: [],
      });
    } else {
      this.seat.set({ live: false, problem: header.type === "error" ? header.message : "" });
      this.retrySoon();
    }
  }

  private update({ live, activity, answers, leaders, guesses }: Status): void {
    const before = this.seat.state;
    clearTimeout(this.retrying);
    if (!live) {
      this.seat.set({ live });
      this.retrySoon();
      return;
    }
    const sameRound = activity.round === before.activity.round;
    this.seat.set({
      live,
      activity,
      answers,
      leaders,
      guesses,
      ...(!sameRound && { standing: undefined, received: false, problem: "" }),
    });
    if (!before.live) this.handIn();
  }

  private retrySoon(): void {
    clearTimeout(this.retrying);
    this.retrying = setTimeout(
      () => {
        this.app.requests.reconnect();
        this.join();
      },
      patience * (0.5 + Math.random()),
    );
  }
}
