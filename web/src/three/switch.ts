import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { noLibrariesText } from "../base/libraries";
import { named } from "../controls/plot-tools";
import { iconButton } from "../controls/widgets";
import { driftStep, surfaceLink } from "../feeds/backdrops";
import { pictureOf, pictureParts } from "../plot/mount";
import type { Frame, Mesh } from "../protocol";
import { type State, viewOf } from "../state/state";
import { firstOrbit, type Orbit, tidy } from "./orbit";
import type { ThreeView } from "./view";

const isOn = (state: State) => state.screen.camera !== undefined;

/** Adds the 3-D switch. The view is fetched when it is first wanted; until it can be drawn, the plan stays. */
export function mountThree(
  app: App,
  host: HTMLElement,
  tools: HTMLElement,
  code: () => Promise<typeof import("./view")>,
): void {
  const { store, requests, experiment } = app;
  let view: ThreeView | null = null;
  let mesh: Frame<Mesh> | null = null;
  let loading = false;

  function turn(orbit: Orbit | undefined, done: boolean): void {
    experiment.gesture(done);
    app.show({ camera: orbit?.join() });
  }

  const button = iconButton("solid", t("Show the surface in 3-D"), "three", () =>
    turn(isOn(store.state) ? undefined : firstOrbit, true),
  );
  tools.append(named(button, t("3-D")));
  store.watch(
    (state) => [state.scene],
    ({ scene }) => {
      button.hidden = Boolean(scene?.surface.curve);
    },
  );

  function refuse(reason: string): void {
    store.set({ warnings: [...store.state.warnings.filter((warning) => warning !== reason), reason] });
    app.show({ camera: undefined });
  }

  function lost(): void {
    view?.element.remove();
    view = null;
    if (isOn(store.state)) refuse(t("The browser stopped the 3-D view. Switch it on to try again."));
  }

  async function load(): Promise<void> {
    if (!boot.libraries) return refuse(noLibrariesText());
    view = await (await code()).createThreeView({ turn, tap: (w) => app.tap(w), lost });
    if (!view)
      return refuse(t("3-D needs WebGL, which this browser does not offer. The plan view shows the same runs."));
    host.append(view.element);
    draw(store.state);
  }

  function draw(state: State): void {
    const { scene, screen } = state;
    const inThree = Boolean(view && mesh && screen.camera);
    host.toggleAttribute("data-three", inThree);
    if (inThree !== state.inThree) store.set({ inThree });
    if (!view || !mesh || !scene || !screen.camera) return;
    view.render(pictureOf(state, scene), mesh, tidy(screen.camera.split(",").map(Number) as Orbit));
  }

  store.watch(
    (state) => [isOn(state)],
    (state) => {
      button.ariaPressed = String(isOn(state));
      if (!isOn(state) || view || loading) return;
      loading = true;
      load()
        .catch(() => refuse(t("The 3-D view could not be loaded. Check the connection and reload the page.")))
        .finally(() => {
          loading = false;
        });
    },
  );
  store.watch(
    (state) =>
      isOn(state) && state.scene ? [surfaceLink(state), viewOf(state, state.scene).join(), driftStep(state)] : [],
    (state) => {
      if (!isOn(state) || !state.scene) {
        mesh = null;
        return requests.cancel("mesh");
      }
      const box = viewOf(state, state.scene);
      requests.offer("mesh", { type: "mesh", link: state.drawn, box, step: driftStep(state) }, (frame) => {
        // A busy server is asked again, so the view stays on.
        if (frame.header.type === "error" && !frame.header.retry) refuse(frame.header.message);
        if (frame.header.type !== "mesh") return;
        mesh = { ...frame, header: frame.header };
        draw(store.state);
      });
    },
  );
  store.watch(pictureParts, draw);
}
