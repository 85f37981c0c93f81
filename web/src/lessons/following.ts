import type { App } from "../app/app";
import { boot } from "../base/boot";
import { el, slot } from "../base/dom";
import { typesetAll } from "./formulas";
import { guardPredictions } from "./prediction";

/** Milliseconds before a step that the network lost is asked for again. */
const retry = 2000;

/** Shows a student the words of the step that the lecturer is on, in the student's language, and then calls `onshown`. */
export function followLesson(app: App, onshown: (lesson: string) => void): void {
  const host = slot("lesson");
  const guard = guardPredictions(app);
  host.ariaLive = "polite";

  async function wordsOf(lesson: string): Promise<string> {
    if (!lesson) return "";
    const path = lesson.split("/").map(encodeURIComponent).join("/");
    const reply = await fetch(`${boot.base}/lessons/${path}/text?lang=${boot.lang}`);
    return reply.ok ? reply.text() : "";
  }

  async function show(lesson: string): Promise<void> {
    const words = await wordsOf(lesson).catch(() => null);
    if (lesson !== app.store.state.lesson) return;
    if (words === null) return void setTimeout(show, retry, lesson);
    const page = el("div");
    page.innerHTML = words; // the server has rendered it, with a lecturer's own HTML as text
    host.replaceChildren(...(words ? [page] : []));
    guard(page.querySelector(".step"));
    onshown(lesson);
    await typesetAll(page);
  }

  app.store.watch(
    (state) => [state.lesson],
    (state) => show(state.lesson),
  );
}
