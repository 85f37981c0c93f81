// The files that Share saves, under a preview of the picture.

import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { type Child, el, fill } from "../base/dom";
import { pointDownload, saveFile } from "../controls/download";
import { withKeys } from "../state/link";
import { stageOf } from "../state/stage";
import type { State } from "../state/state";
import { apiAddress, canMake, getFile } from "../transport/host";
import { loadingNote } from "./common";
import { interactiveFile } from "./keep";
import { stageSnapshot } from "./snapshot";
import { recordVideo, videoFormat } from "./video";

const note = (text: string) => el("p", { class: "note" }, text);

function download(app: App, name: string, kind: string, label: string, query: string): HTMLElement {
  const anchor = el("a", { class: "button", download: `zigzag.${kind}`, "data-download": kind }, label);
  pointDownload(app, anchor, name, query);
  return anchor;
}

/** The link's `stage` for just what is on screen. The page passes over a chart or a view that the run lacks. */
function shownStage(state: State): string {
  const stage = stageOf(state);
  if (!stage) return "plot";
  const figures = [...document.querySelectorAll<HTMLElement>(`#panel-${stage.tab} > .figures > *`)];
  const found = figures.some(({ dataset }) => stage.id && (dataset.chart ?? dataset.view) === stage.id);
  return found ? `${stage.tab}:${stage.id}` : stage.tab;
}

/** Shows the figure, or else why it cannot be made; `refused` is then called. */
function figurePreview(app: App, query: string, refused: () => void): HTMLElement {
  const element = el("div", { class: "preview", "data-preview": true });
  async function load(): Promise<void> {
    fill(element, loadingNote());
    try {
      const figure = await getFile(app.requests, "figure.svg", query);
      const src = `data:image/svg+xml,${encodeURIComponent(await figure.text())}`;
      fill(element, el("img", { src, alt: t("Preview of the figure") }));
    } catch (error) {
      fill(element, el("p", { class: "problem", role: "alert" }, (error as Error).message));
      refused();
    }
  }
  // With no server, drawing a figure takes a download of some megabytes, so it waits to be asked for.
  if (apiAddress("figure.svg", query)) load();
  else fill(element, el("button", { "data-action": "preview", onclick: load }, t("Show a preview")));
  return element;
}

/** The preview, the buttons and the notes for a picture. */
type Offer = [preview: Child, buttons: Child[], note: Child];

/** Why and maps are mostly the page's own elements, which a canvas cannot copy. */
const canBeCopied = (state: State) => !["why", "map"].includes(stageOf(state)?.tab ?? "");

/** The picture as the browser has painted it. */
function snapshotOffer({ store }: App, why: string): Offer {
  const { canvas, paint } = stageSnapshot(store);
  paint();
  Object.assign(canvas, { role: "img", ariaLabel: t("Preview of the figure") });
  const save = () => canvas.toBlob((file) => file && saveFile(file, "zigzag.png"));
  const button = el("button", { "data-download": "png", onclick: save }, t("Figure (PNG)"));
  return [el("div", { class: "preview", "data-preview": true }, canvas), [button], note(why)];
}

function figureOffer(app: App, wasPlaying: boolean): Offer {
  const { state } = app.store;
  const stage = shownStage(state);
  if (!canMake("figure.svg")) {
    const why = t("An interactive file saves only the plot, a chart or the views, as PNG.");
    return canBeCopied(state) ? snapshotOffer(app, why) : [false, [], note(why)];
  }
  if (stage === "plot" && state.inThree)
    return snapshotOffer(app, t("The 3-D view saves as PNG or as a video. For SVG, PDF or GIF, switch it off."));
  // A map that the plot does not show, such as one that was refused, must not stop the plot's figure.
  const bare = stage === "plot" && !state.raster && state.mapMarks.length === 0;
  const query = withKeys(app.link(), { lang: boot.lang, camera: null, stage, ...(bare && { map: null }) });
  const stills = [
    download(app, "figure.svg", "svg", t("Figure (SVG)"), query),
    download(app, "figure.pdf", "pdf", t("Figure (PDF)"), query),
    download(app, "figure.png", "png", t("Figure (PNG)"), query),
  ];
  const whole = wasPlaying ? withKeys(query, { at: null }) : query;
  const buttons = [...stills, stage === "plot" && download(app, "figure.gif", "gif", t("Animation (GIF)"), whole)];
  const withdraw = () => {
    for (const button of buttons) if (button) button.remove();
  };
  return [figurePreview(app, query, withdraw), buttons, stage !== "plot" && note(t("A GIF shows only the plot."))];
}

function videoOffer(app: App, close: () => void): [button: Child, note: Child] {
  const format = videoFormat();
  if (!canBeCopied(app.store.state)) return [false, note(t("A video shows the plot, a chart or the views."))];
  if (!format) return [false, note(t("This browser cannot make videos."))];
  const record = () => {
    close();
    recordVideo(app, format);
  };
  const isMP4 = format.extension === "mp4";
  return [
    el("button", { "data-download": "video", onclick: record }, isMP4 ? t("Video (MP4)") : t("Video (WebM)")),
    !isMP4 &&
      note(t("This browser cannot make MP4, and some slide programs do not play WebM. Try Chrome, Edge or Safari.")),
  ];
}

/** Pauses the playback, so that the files show the step on screen. `close` closes the dialog. */
export function downloads(app: App, link: string, close: () => void): HTMLElement {
  const { playing } = app.store.state;
  // Like the link, the interactive file plays if the page did.
  const file = interactiveFile(app, { follows: false });
  if (playing) app.player.toggle();
  app.store.flush();
  const [preview, figures, figureNote] = figureOffer(app, playing);
  const [video, videoNote] = videoOffer(app, close);
  const query = withKeys(link, { lang: boot.lang });
  const buttons = el(
    "div",
    { class: "downloads" },
    el("h3", {}, t("Download")),
    ...figures,
    video,
    file,
    download(app, "run.csv", "csv", t("Steps (CSV)"), query),
    download(app, "run", "json", t("Steps (JSON)"), query),
    figureNote,
    videoNote,
  );
  return el("div", { class: "files" }, preview, buttons);
}
