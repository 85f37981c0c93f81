import type { App } from "../app/app";
import { boot } from "../base/boot";
import { el } from "../base/dom";

/** A socket that has not opened after so many milliseconds of trying is not just unlucky. */
const patience = 2000;

/** Shows the server's advice when the socket has never worked, as behind a proxy that is set up wrongly. */
export function mountSocketAdvice(store: App["store"], host: HTMLElement): void {
  const notice = el("div", { class: "notice error", "data-notice": "proxy" });
  const neverWorked = () => store.state.connection === "lost" && !store.state.scene;

  async function advise(): Promise<void> {
    if (!neverWorked()) return;
    const query = new URLSearchParams({ origin: location.origin, lang: boot.lang });
    const response = await fetch(`${boot.base}/ws/advice?${query}`);
    notice.textContent = await response.text();
    if (response.ok && neverWorked()) host.append(notice);
  }

  store.watch(
    (state) => [state.connection],
    () => {
      notice.remove();
      // A server that does not answer is down, which the page says already.
      if (neverWorked()) setTimeout(() => advise().catch(() => {}), patience);
    },
  );
}
