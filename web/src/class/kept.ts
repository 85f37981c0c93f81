import { stored } from "../base/storage";
import type { ClassInvitation, ClassRound, ClassSubmission } from "../protocol";

/** The lecturer's copy of her class. It is all that a server needs to set the class up again. */
export interface KeptClass {
  secret: string;
  invitation: ClassInvitation;
  round: ClassRound;
  /** By member. */
  answers: Record<string, ClassSubmission>;
}

/** All the browser's tabs share it, and it lasts until the class is ended. */
export const keptClass = stored<KeptClass>("localStorage", "zigzag.hosting");

/** The code of the class that this tab teaches, through reloads and from page to page. */
export const taughtHere = stored<string>("sessionStorage", "zigzag.teaching");

export const spacedCode = (code: string) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** Where the playhead must stay, if anywhere. */
export const heldAtOf = ({ phase, activity }: Pick<ClassRound, "phase" | "activity">) =>
  phase === "open" ? (activity?.heldAt ?? null) : null;
