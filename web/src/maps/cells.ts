import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import type { Vec } from "../protocol";

export interface CellSource {
  image: ImageBitmap;
  /** Says what a cell ran with; "" if it is no run. Rows count from the top. */
  name(column: number, row: number): string;
  open(column: number, row: number): void;
}

const arrows: Record<string, Vec> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const percent = (share: number) => `${100 * share}%`;
const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);

/** A picture whose every pixel is a run, to be opened by pointer or by keyboard. */
export class Cells {
  readonly readout = el("output", { class: "map-readout" });
  private readonly canvas = el("canvas");
  private readonly cursor = el("div", { class: "map-cursor", hidden: true });
  private readonly present = el("div", { class: "map-present", hidden: true });
  readonly element = el(
    "div",
    {
      class: "map-cells",
      tabindex: 0,
      role: "application",
      "aria-label": t("Map of runs. The arrow keys choose a run, and Enter opens it."),
      onpointermove: (event: PointerEvent) => this.pointAt(event),
      onpointerleave: () => this.leave(),
      onblur: () => this.leave(),
      // A click's coordinates are rounded down, and a pointer's are not. So the cell is the one last pointed at.
      onpointerdown: (event: PointerEvent) => this.pointAt(event),
      onpointerup: (event: PointerEvent) => {
        this.pressed = this.pointAt(event);
      },
      onclick: () => this.open(this.pressed ?? this.cellAt(this.place)),
      onkeydown: (event: KeyboardEvent) => this.press(event),
    },
    this.canvas,
    this.present,
    this.cursor,
  );
  private pressed: Vec | null = null;
  private source: CellSource | null = null;
  /** Where the keyboard is, as shares of the width and the height, so that it outlasts a finer picture. */
  private place: Vec = [0.5, 0.5];

  show(source: CellSource): void {
    this.source = source;
    const { width, height } = source.image;
    Object.assign(this.canvas, { width, height }).getContext("2d")?.drawImage(source.image, 0, 0);
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    if (this.cursor.hidden) this.leave();
  }

  /** Marks the run on the plot, at shares of the width and of the height from the top. */
  mark(place: Vec): void {
    this.present.hidden = !place.every((share) => share >= 0 && share <= 1);
    Object.assign(this.present.style, { left: percent(place[0]), top: percent(place[1]) });
    if (!this.present.hidden) this.place = place;
  }

  private cellAt(place: Vec): Vec {
    const { width, height } = this.canvas;
    return [clamp(Math.floor(place[0] * width), width - 1), clamp(Math.floor(place[1] * height), height - 1)];
  }

  private pointAt(event: MouseEvent): Vec {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return this.choose(this.cellAt([(event.clientX - left) / width, (event.clientY - top) / height]));
  }

  private choose(cell: Vec): Vec {
    const { width, height } = this.canvas;
    this.place = [(cell[0] + 0.5) / width, (cell[1] + 0.5) / height];
    this.cursor.hidden = false;
    Object.assign(this.cursor.style, { left: percent(this.place[0]), top: percent(this.place[1]) });
    setText(this.readout, this.source?.name(...cell) ?? "");
    return cell;
  }

  private leave(): void {
    this.cursor.hidden = true;
    setText(this.readout, t("Click a cell to open that run."));
  }

  private open(cell: Vec): void {
    if (this.source?.name(...cell)) this.source.open(...cell);
  }

  private press(event: KeyboardEvent): void {
    const [column, row] = this.cellAt(this.place);
    const move = arrows[event.key];
    const stride = event.shiftKey ? 8 : 1;
    const { width, height } = this.canvas;
    if (move) this.choose([clamp(column + stride * move[0], width - 1), clamp(row + stride * move[1], height - 1)]);
    else if (event.key === "Enter" || event.key === " ") this.open([column, row]);
    else return;
    // These keys would otherwise move the playhead too.
    event.preventDefault();
    event.stopPropagation();
  }
}
