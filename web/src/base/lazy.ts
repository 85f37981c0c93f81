import { boot } from "./boot";

const root = document.documentElement;
const second = () => new Promise((resolve) => setTimeout(resolve, 1000));

/** A site's file server answers that it has no such file, which shows as well that it is there. */
const answers = () =>
  fetch(`${boot.base}/healthz`, { cache: "no-store" }).then(
    ({ status }) => status < 500,
    () => false,
  );

/** Waits until the server answers, and the page has caught up with what was changed meanwhile. */
async function serverIsBack(): Promise<void> {
  do await second();
  while (root.matches("[data-offline], [data-ready]:not([data-settled])") || !(await answers()));
}

/** Loads code that the first picture did not need. If the server is away, it arrives when the server does. */
export async function lazy<Code>(load: () => Promise<Code>): Promise<Code> {
  if (root.matches("[data-offline]")) await serverIsBack();
  try {
    return await load().catch(() => serverIsBack().then(load));
  } catch (error) {
    // A browser may remember a failed import, and a newer server has other files. The address holds the
    // experiment, so a reload fixes both; one is enough to try.
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (visit.type === "reload" && performance.now() < 60_000) throw error;
    location.reload();
    return new Promise(() => {});
  }
}
