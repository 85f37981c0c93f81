import type { App } from "../app/app";
import { boot } from "../base/boot";
import { Store } from "../state/store";
import { newSecret, tell } from "./common";
import { keptClass } from "./kept";
import type { Activity, Answer, ClassReply, Invitation, Report } from "./messages";

/** What the lecturer's tab keeps. It is all that a server needs to set the class up again. */
interface Kept {
  secret: string;
  invitation: Invitation;
  activity: Activity;
  hidden: string[];
  removed: string[];
  answers: Record<string, Answer>;
}

export interface Hall extends Kept, Pick<Report, "students" | "following" | "ranks"> {
  /** Counts the times that a server has taken the class on. */
  seated: number;
  ended: boolean;
  problem: string;
}

/** A request to the server is limited in size, so answers go back in batches of about so many characters. */
const restoreBatch = 30_000;
const checkEvery = 4000;

async function invite(secret: string): Promise<Invitation> {
  const response = await fetch(`${boot.base}/api/class`, { method: "POST", body: JSON.stringify({ secret }) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

const handedIn = ({ member, nickname, guess, link }: Answer) => ({ member, nickname, guess, link });

/** Keeps a class alive on whichever server the socket reaches. */
export class Hosting {
  readonly hall: Store<Hall>;
  private readonly checking = setInterval(() => this.check(), checkEvery);

  /** Takes up this tab's class, or starts one. */
  static async begin(app: App): Promise<Hosting> {
    const kept = keptClass<Kept>().read();
    if (kept) return new Hosting(app, kept);
    const secret = newSecret();
    const activity: Activity = { kind: "", round: 0, open: false };
    return new Hosting(app, {
      secret,
      invitation: await invite(secret),
      activity,
      hidden: [],
      removed: [],
      answers: {},
    });
  }

  private constructor(
    private readonly app: App,
    kept: Kept,
  ) {
    this.hall = new Store<Hall>({
      ...kept,
      students: 0,
      following: 0,
      ranks: {},
      seated: 0,
      ended: false,
      problem: "",
    });
    this.keep({});
    app.requests.reconnect(`&class=${kept.invitation.code}`);
    this.host();
  }

  /** Starts a new round, once the server has accepted it. */
  ask(activity: Omit<Activity, "round">, accepted: () => void): void {
    const next = { ...activity, round: this.hall.state.activity.round + 1 };
    tell(this.app, "class-set", { type: "class-set", activity: next, hidden: [], removed: [] }, ({ header }) => {
      if (header.type === "error") return this.hall.set({ problem: header.message });
      this.keep({ activity: next, hidden: [], removed: [], answers: {}, ranks: {}, problem: "" });
      if (header.type === "class-absent") this.publish();
      accepted();
    });
  }

  /** Changes the round that is under way. */
  change(change: Partial<Kept>): void {
    this.keep(change);
    this.publish();
  }

  remove(member: string): void {
    const { [member]: _, ...answers } = this.hall.state.answers;
    this.change({ answers, removed: [...this.hall.state.removed, member] });
  }

  end(): void {
    clearInterval(this.checking);
    keptClass().write(undefined);
    this.hall.set({ ended: true, answers: {}, activity: { kind: "", round: 0, open: false } });
    tell(this.app, "class-end", { type: "class-end" }, () => this.app.requests.cancel("class"));
  }

  private keep(change: Partial<Hall>): void {
    if (this.hall.state.ended) return;
    this.hall.set(change);
    const { secret, invitation, activity, hidden, removed, answers } = this.hall.state;
    const unscored = Object.fromEntries(Object.values(answers).map((answer) => [answer.member, handedIn(answer)]));
    const kept: Kept = { secret, invitation, activity, hidden, removed, answers: unscored };
    keptClass().write(kept);
  }

  private host(): void {
    const request = { type: "class-host", secret: this.hall.state.secret } as const;
    tell(this.app, "class", request, ({ header }) => this.hear(header));
  }

  private hear(reply: ClassReply): void {
    const hall = this.hall.state;
    if (hall.ended) return;
    if (reply.type === "class-seat") {
      this.hall.set({ seated: hall.seated + 1, problem: "" });
      this.publish(() => this.restore(Object.values(this.hall.state.answers)));
      // The server may have come back on another address, as the invitation's advice asks.
      invite(hall.secret).then(
        (invitation) => this.keep({ invitation }),
        () => {},
      );
    } else if (reply.type === "class-report") {
      const { students, following, ranks, round } = reply;
      this.hall.set({ students, following });
      if (round !== hall.activity.round) return;
      const fresh = reply.answers.filter(({ member }) => !hall.removed.includes(member));
      if (fresh.length === 0) this.hall.set({ ranks });
      else this.keep({ ranks, answers: { ...hall.answers, ...Object.fromEntries(fresh.map((a) => [a.member, a])) } });
    } else if (reply.type === "class-ended") this.end();
    else if (reply.type === "error") this.hall.set({ problem: reply.message });
  }

  private publish(then: () => void = () => {}): void {
    const { activity, hidden, removed } = this.hall.state;
    tell(this.app, "class-set", { type: "class-set", activity, hidden, removed }, then);
  }

  private restore(answers: Answer[]): void {
    let size = 0;
    const batch = answers.map(handedIn).filter((answer) => {
      const fits = size < restoreBatch;
      size += JSON.stringify(answer).length;
      return fits;
    });
    if (batch.length === 0) return;
    const request = { type: "class-restore", round: this.hall.state.activity.round, answers: batch } as const;
    tell(this.app, "class-restore", request, ({ header }) => {
      if (header.type === "class-done") this.restore(answers.slice(batch.length));
    });
  }

  /** Behind a proxy, a replica that comes back is sent the newcomers again: the class must move to it. */
  private async check(): Promise<void> {
    const { seated, invitation } = this.hall.state;
    const found = await fetch(`${boot.base}/api/class?class=${invitation.code}`).then(
      (response) => (response.ok ? response.json() : null),
      () => null,
    );
    if (found?.live !== false || seated !== this.hall.state.seated || this.hall.state.ended) return;
    this.app.requests.reconnect();
    this.host();
  }
}
