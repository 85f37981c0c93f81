import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, slot } from "../base/dom";
import { library } from "../base/libraries";
import { saveFile } from "../controls/download";
import { indexedMP4 } from "./mp4";
import { stageSnapshot } from "./snapshot";

/** H.264 comes first, since every slide program plays it. */
const formats = [
  { extension: "mp4", mimeType: "video/mp4;codecs=avc1.640033" },
  { extension: "mp4", mimeType: "video/mp4;codecs=avc1" },
  { extension: "webm", mimeType: "video/webm" },
];
type Format = (typeof formats)[number];

/** The first and the last picture stay for so many milliseconds. */
const hold = 700;

export const videoFormat = () => formats.find(({ mimeType }) => globalThis.MediaRecorder?.isTypeSupported(mimeType));

let recording = false;

/** Plays the runs from their start, and saves the stage as a video when they end or are paused. */
export async function recordVideo({ store, player }: App, { extension, mimeType }: Format): Promise<void> {
  if (recording) return;
  const { canvas, paint } = stageSnapshot(store);
  const stream = canvas.captureStream(30);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 6e6 });
  const parts: Blob[] = [];
  recorder.ondataavailable = ({ data }) => parts.push(data);
  let failed = false;
  recorder.onerror = () => {
    failed = true;
  };
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
  const pause = () => store.state.playing && player.toggle();
  const notice = el(
    "div",
    { class: "notice", role: "status", "data-notice": "recording" },
    el("p", {}, t("Recording a video…")),
    el("button", { "data-action": "stop-recording", onclick: pause }, t("Stop and save")),
  );
  // A hidden tab paints nothing, and would give a frozen stretch.
  const followTab = () => recorder.state !== "inactive" && (document.hidden ? recorder.pause() : recorder.resume());

  async function paintWhile(goesOn: (elapsed: number) => boolean): Promise<void> {
    const began = performance.now();
    do {
      await new Promise(requestAnimationFrame);
      paint();
    } while (goesOn(performance.now() - began) && !failed);
  }

  recording = true;
  slot("notices").append(notice);
  const media = extension === "mp4" && boot.libraries && (await library("mediabunny"));
  player.seek(0);
  // The first step's marks must arrive before the first frame.
  await paintWhile((elapsed) => elapsed < hold / 2);
  recorder.start();
  document.addEventListener("visibilitychange", followTab);
  await paintWhile((elapsed) => elapsed < hold);
  if (!store.state.playing) player.toggle();
  await paintWhile(() => store.state.playing);
  await paintWhile((elapsed) => elapsed < hold);
  recorder.stop();
  await stopped;
  document.removeEventListener("visibilitychange", followTab);
  for (const track of stream.getTracks()) track.stop();
  notice.remove();
  recording = false;
  const recorded = new Blob(parts, { type: `video/${extension}` });
  const video = media ? await indexedMP4(media, recorded).catch(() => null) : recorded;
  if (failed || !video?.size) store.set({ warnings: [t("The browser could not make the video.")] });
  else saveFile(video, `zigzag.${extension}`);
}
