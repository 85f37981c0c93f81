import type { Control, Scene } from "../protocol";

/** The settings that a sweep of a run can vary, under the keys that `map` gives them, main numbers first. */
export function sweepSettings(scene: Scene, run: number): Control[] {
  const own = (scene.runs[run]?.controls ?? []).filter(({ idle, key }) => !idle && key !== "local" && key !== "steps");
  const leads = ({ main, choices }: Control) => Number(Boolean(main && !choices));
  const prefix = scene.surface.id ? "surface." : "let.";
  return [
    ...own.sort((a, b) => leads(b) - leads(a)),
    ...scene.surface.controls.map((control) => ({ ...control, key: prefix + control.key })),
  ];
}

/** A sweep of the method's first two main numbers, or of the first setting that there is. */
export function firstSweep(scene: Scene, run: number): string {
  const [x, y] = sweepSettings(scene, run);
  const plane = y?.main && !y.choices && !y.key.includes(".");
  return ["sweep", x && `x:${x.key}`, plane && `y:${y.key}`].filter(Boolean).join();
}
