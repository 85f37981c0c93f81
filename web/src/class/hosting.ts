import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import type {
  ClassAnswer,
  ClassCommandRequest,
  ClassInvitation,
  ClassReply,
  ClassReport,
  ClassRound,
  ClassSubmission,
} from "../protocol";
import { Store } from "../state/store";
import { lookUp, newSecret, send } from "./common";
import { type KeptClass, keptClass, taughtHere } from "./kept";

/** The class as the server last reported it. */
export interface Hosted extends Omit<ClassReport, "type" | "answers"> {
  invitation: ClassInvitation;
  /** By member. */
  answers: Record<string, ClassAnswer>;
  /** Counts the times that a server has taken the class on. */
  seated: number;
  /** The server has not had all of the browser's copy yet. */
  restoring: boolean;
  /** A command has not been carried out yet. */
  busy: boolean;
  ended: boolean;
  problem: string;
}

type Order = Omit<ClassCommandRequest, "type" | "version">;

interface Queued {
  request: ClassCommandRequest;
  status: "waiting" | "sent" | "done";
  after?: () => void;
}

/** A request to the server is limited in size, so answers go back in batches of about so many characters. */
const restoreBatch = 20_000;
/** In milliseconds. */
const [checkEvery, askAgain] = [4000, 500];

const idle: ClassRound = { version: 0, id: "", phase: "idle" };

async function invite(secret: string): Promise<ClassInvitation> {
  const response = await fetch(`${boot.base}/api/class`, { method: "POST", body: JSON.stringify({ secret }) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Adds a report to the browser's copy. Only what is newer replaces anything, whichever tab writes. */
function updated(kept: KeptClass, { round, answers }: ClassReport): KeptClass {
  if (round.version < kept.round.version) return kept;
  const held = round.id === kept.round.id ? kept.answers : {};
  const fresh = answers.filter(({ member = "", version }) => !held[member] || held[member].version < version);
  if (fresh.length === 0 && round.version === kept.round.version && round.id === kept.round.id) return kept;
  const submissions = fresh.map(({ path: _, ...submission }) => [submission.member, submission]);
  return { ...kept, round, answers: { ...held, ...Object.fromEntries(submissions) } };
}

/** One of the lecturer's tabs. It sends commands, shows what the server reports, and keeps the browser's copy. */
export class Hosting {
  readonly hosted: Store<Hosted>;
  private readonly secret: string;
  private readonly checking = setInterval(() => this.check(), checkEvery);
  private queue: Queued[] = [];
  /** The lecturer has ended the class in this tab, and the server may not know yet. */
  private ending = false;

  /** Takes up the browser's class, or starts one. */
  static async begin(app: App): Promise<Hosting> {
    let kept = keptClass.read();
    if (!kept) {
      const secret = newSecret();
      const invitation = await invite(secret);
      kept = keptClass.read() ?? { secret, invitation, round: idle, answers: {} };
      keptClass.write(kept);
    }
    return new Hosting(app, kept);
  }

  private constructor(
    private readonly app: App,
    { secret, invitation, round }: KeptClass,
  ) {
    this.secret = secret;
    const unreported = { students: 0, following: 0, answers: {}, seated: 0, restoring: true };
    this.hosted = new Store<Hosted>({ invitation, round, ...unreported, busy: false, ended: false, problem: "" });
    taughtHere.write(invitation.code);
    app.requests.reconnect(`&class=${invitation.code}`);
    this.host();
  }

  /** Changes the round as this tab shows it. If it has moved on elsewhere, nothing changes. */
  command(order: Order, after?: () => void): void {
    const version = (this.queue.at(-1)?.request.version ?? this.hosted.state.round.version - 1) + 1;
    this.queue.push({ request: { type: "class-command", version, ...order }, status: "waiting", after });
    this.hosted.set({ problem: "" });
    this.advanceQueue();
  }

  /** Whether the round has answers, which a server that is being restored may not have reported yet. */
  get hasAnswers(): boolean {
    return Object.keys(this.kept?.answers ?? {}).length > 0;
  }

  /** Forgets the class at once, and tells the server when it can. */
  end(): void {
    this.ending = true;
    this.leave();
    this.sendEnd();
  }

  /** The browser's copy, unless the class has been ended, here or in another tab. */
  private get kept(): KeptClass | undefined {
    const kept = keptClass.read();
    return kept?.secret === this.secret ? kept : undefined;
  }

  private leave(): void {
    clearInterval(this.checking);
    if (this.kept) keptClass.write(undefined);
    if (taughtHere.read() === this.hosted.state.invitation.code) taughtHere.write(undefined);
    this.queue = [];
    this.app.requests.cancel("class-command");
    if (!this.ending) this.app.requests.cancel("class");
    this.hosted.set({ ended: true, round: idle, answers: {}, standings: [], tally: undefined, solution: undefined });
  }

  private sendEnd(): void {
    send(this.app, "class-end", { type: "class-end" });
  }

  private host(): void {
    send(this.app, "class", { type: "class-host", secret: this.secret }, ({ header }) => this.receive(header));
  }

  private receive(reply: ClassReply): void {
    const { kept } = this;
    if (this.ending) {
      if (reply.type === "class-seat") this.sendEnd();
    } else if (!kept || reply.type === "class-ended") this.leave();
    else if (reply.type === "class-seat") this.seat(kept);
    else if (reply.type === "class-report") this.take(reply, kept);
    else if (reply.type === "error") this.hosted.set({ problem: reply.message });
  }

  private seat({ round, answers }: KeptClass): void {
    this.hosted.set({ seated: this.hosted.state.seated + 1, restoring: true, problem: "" });
    send(this.app, "class-restore", { type: "class-restore", round }, ({ header }) => {
      if (header.type === "error") this.hosted.set({ problem: header.message });
      this.restore(round.id, Object.values(answers));
    });
    // The server may have come back on another address, as the invitation's advice asks.
    invite(this.secret).then(
      (invitation) => {
        const { kept } = this;
        if (kept) keptClass.write({ ...kept, invitation });
        this.hosted.set({ invitation });
      },
      () => {},
    );
  }

  private restore(roundId: string, answers: ClassSubmission[]): void {
    let size = 0;
    const batch = answers.filter((answer) => {
      const fits = size < restoreBatch;
      size += JSON.stringify(answer).length;
      return fits;
    });
    this.hosted.set({ restoring: batch.length > 0 });
    if (batch.length === 0) return;
    send(this.app, "class-restore", { type: "class-restore", roundId, answers: batch }, ({ header }) => {
      if (header.type === "class-done") this.restore(roundId, answers.slice(batch.length));
    });
  }

  private take(report: ClassReport, kept: KeptClass): void {
    const copy = updated(kept, report);
    if (copy !== kept) keptClass.write(copy);
    const { students, following, round, standings, tally, solution } = report;
    const before = this.hosted.state;
    this.hosted.set({ students, following });
    // A server that is behind is about to be given the browser's copy.
    if (round.version < before.round.version) return;
    const held = round.id === before.round.id ? before.answers : {};
    const fresh = Object.fromEntries(report.answers.map((answer) => [answer.member, answer]));
    const same = round.version === before.round.version && round.id === before.round.id;
    this.hosted.set({
      round: same ? before.round : round,
      answers: report.answers.length > 0 ? { ...held, ...fresh } : held,
      standings,
      tally,
      solution,
    });
    this.advanceQueue();
  }

  /** Sends commands one at a time. One is over when it is done and its result has been reported. */
  private advanceQueue(): void {
    const [first] = this.queue;
    this.hosted.set({ busy: Boolean(first) });
    if (first?.status === "done" && this.hosted.state.round.version > first.request.version) {
      this.queue.shift();
      this.hosted.flush();
      first.after?.();
      this.advanceQueue();
    }
    if (first?.status !== "waiting") return;
    first.status = "sent";
    send(this.app, "class-command", first.request, ({ header }) => {
      if (header.type === "class-absent") {
        first.status = "waiting";
        setTimeout(() => this.advanceQueue(), askAgain);
        return;
      }
      if (header.type === "class-done") first.status = "done";
      else if (header.type !== "error" || !header.retry) this.queue = [];
      const stale = header.type === "class-stale" ? t("The class had moved on. This is how it stands now.") : "";
      this.hosted.set({ problem: header.type === "error" ? header.message : stale });
      this.advanceQueue();
    });
  }

  /** Behind a proxy, a replica that comes back is sent the newcomers again: the class must move to it. */
  private async check(): Promise<void> {
    const { seated, invitation } = this.hosted.state;
    const presence = await lookUp(invitation.code);
    if (!presence || presence === "live" || seated !== this.hosted.state.seated || this.hosted.state.ended) return;
    this.app.requests.reconnect();
    this.host();
  }
}
