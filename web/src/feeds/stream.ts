import type { Frame, InputError, Scene } from "../protocol";
import { appendSteps, emptyRun, type Run } from "../state/runs";

/** Gathers the frames of the reply to a `run` request, and reports after each. */
export function gather(
  progress: (scene: Scene, runs: Run[], last: boolean) => void,
  refused: (inputError: InputError) => void,
): (frame: Frame) => void {
  let scene: Scene;
  let runs: Run[] = [];
  return ({ header, payload, last }) => {
    if (header.type === "error") return refused(header);
    if (header.type === "scene") {
      scene = header;
      runs = header.runs.map(() => emptyRun);
    } else if (header.type === "steps") {
      runs = runs.with(header.run, appendSteps(runs[header.run], header, payload));
    } else if (header.type === "end") {
      runs = runs.with(header.run, { ...runs[header.run], verdict: header });
    }
    progress(scene, runs, last);
  };
}
