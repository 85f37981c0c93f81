import type { InputError } from "../protocol";
import { chosenAfter } from "../state/chosen";
import type { Edit } from "../state/edits";
import type { Rename } from "../state/inputs";
import type { Screen } from "../state/link";
import type { State } from "../state/state";

/** How an edit is made, and what goes with it. */
export interface EditOptions {
  /** The texts that it comes from, by field. They stay in their fields until it is accepted, and get its error. */
  inputs?: Record<string, string>;
  /** More of the same gesture follows, such as further typing. The next edit of the same fields replaces this one. */
  ongoing?: boolean;
  /** Give a formula's unknown letters a value. */
  fill?: boolean;
  /** Play the new runs from their start. */
  replay?: boolean;
  /** Pause the new runs at this step. */
  at?: number;
  /** Leave step 0, where there is no path to see, for the end of the new runs. */
  showPath?: boolean;
  /** What changes on screen, and among the fields, if it is accepted. */
  screen?: Screen;
  rename?: Rename;
  /** For an edit that replaces the whole link: what is chosen in the new one. */
  chosen?: string;
  /** What to offer, in place of the server's suggestion, if it is refused. */
  offer?: InputError["offer"];
}

export interface QueuedEdit extends EditOptions {
  apply: Edit;
  /** Marks a whole link that is opened, and gives what is applied with its first picture. */
  opened?: Partial<State>;
}

export interface Version {
  link: string;
  chosen: string;
}

const fieldsOf = ({ inputs = {} }: EditOptions) => Object.keys(inputs).join();

/**
 * The last accepted experiment and the edits made since. Edits are functions, so when one is
 * refused the others still apply.
 */
export class EditQueue {
  private base: Version = { link: "", chosen: "" };
  private edits: QueuedEdit[] = [];
  /** So many edits were refused together. They are tried one at a time, to find the one at fault. */
  private suspects = 0;

  /** The edits to send to the server next. */
  get batch(): QueuedEdit[] {
    return this.edits.slice(0, this.suspects > 0 ? 1 : undefined);
  }

  get ongoing(): QueuedEdit | undefined {
    return this.edits.find((edit) => edit.ongoing);
  }

  /** The experiment after some edits: all of them, unless told. */
  after(edits = this.edits): Version {
    return edits.reduce(
      ({ link, chosen }, edit) => ({
        link: edit.apply(link, chosen),
        chosen: edit.chosen ?? edit.apply(chosen, chosen),
      }),
      this.base,
    );
  }

  /** Forgets the edits, and takes another experiment as the accepted one if one is given. */
  reset(base = this.base): void {
    [this.base, this.edits, this.suspects] = [base, [], 0];
  }

  /** Whether an edit that waits comes from a field. */
  holds(field: string): boolean {
    return this.edits.some(({ inputs = {} }) => field in inputs);
  }

  /** Whether an edit goes on with the gesture in progress. */
  continues(edit: EditOptions): boolean {
    return this.ongoing !== undefined && fieldsOf(this.ongoing) === fieldsOf(edit);
  }

  add(edit: QueuedEdit): void {
    if (this.continues(edit)) this.edits.pop();
    else this.finish();
    this.edits.push(edit);
  }

  /** Ends the gesture in progress. */
  finish(): void {
    if (this.ongoing) this.ongoing.ongoing = false;
  }

  /**
   * Takes the batch as accepted, with its canonical link. An ongoing edit stays in the queue, so that
   * each keystroke starts from the experiment as it was before the first.
   */
  accept(canonical: string): void {
    const { batch } = this;
    const finished = batch.filter((edit) => !edit.ongoing).length;
    if (finished > 0) this.base = { link: canonical, chosen: chosenAfter(this.after(batch).chosen, canonical) };
    this.drop(finished);
  }

  /** Takes the batch as refused, and returns the edit at fault once that is known. */
  refuse(): QueuedEdit | undefined {
    const { batch } = this;
    if (batch.length > 1) {
      this.suspects = batch.length;
      return undefined;
    }
    if (!batch[0]?.ongoing) this.drop(batch.length);
    return batch[0];
  }

  private drop(count: number): void {
    this.edits.splice(0, count);
    this.suspects = Math.max(0, this.suspects - count);
  }
}
