// The socket's requests and replies about live classes.

import type { Draft, InputError, Vec } from "../protocol";

export interface Activity {
  kind: "" | "predict" | "challenge";
  round: number;
  open: boolean;
  link?: string;
  methods?: string[];
}

/** The part of the lecturer's screen that changes many times a second. */
export interface Pose {
  /** Absent at the end of the runs. */
  playhead?: number;
  /** Absent when paused. */
  speed?: number;
  pointer?: Vec;
}

export interface Submission {
  member: string;
  nickname?: string;
  guess?: Vec;
  link?: string;
}

export interface Score {
  method: string;
  cost: number | null;
  evals: number;
  reached: boolean;
}

export interface Standing extends Score {
  rank: number;
  member: string;
  nickname: string;
}

/** An entry's path comes as a draft, with its payload in base64. */
export type Answer = Submission & Partial<Score & { draft: Draft; path: string }>;

export interface Status {
  type: "class-status";
  live: boolean;
  activity: Activity;
  answers: number;
  leaders?: Standing[];
  guesses?: number[];
}

export interface View extends Pose {
  type: "class-view";
  /** These come only when they change; the draft's payload is the frame's. */
  link?: string;
  lesson?: string;
  moving?: boolean;
  draft?: Draft;
}

export interface Report {
  type: "class-report";
  students: number;
  following: number;
  round: number;
  answers: Answer[];
  ranks: Record<string, number>;
}

export type ClassRequest =
  | { type: "class-host"; secret: string }
  | ({
      type: "class-steer";
      link: string;
      lesson: string;
      moving: boolean;
      centre: Vec;
      quantum: number;
      at: number[];
    } & Pose)
  | { type: "class-set"; activity: Activity; hidden: string[]; removed: string[] }
  | { type: "class-restore"; round: number; answers: Submission[] }
  | { type: "class-results" | "class-end" }
  | { type: "class-follow"; token: string }
  | { type: "class-attend"; following: boolean }
  | ({ type: "class-answer"; round: number } & Omit<Submission, "member">);

export type ClassReply =
  | { type: "class-seat"; member?: string }
  | { type: "class-done" | "class-absent" | "class-ended" | "class-results" }
  | { type: "class-receipt"; standing?: Standing }
  | Status
  | View
  | Report
  | InputError;

export interface Invitation {
  code: string;
  links: string[];
  /** Set when phones cannot reach the server: the command that lets them. */
  command?: string;
}
