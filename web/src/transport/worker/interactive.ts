import { fetchAsset } from "../../base/assets";
import { boot } from "../../base/boot";
import { reachOf } from "../../base/url";
import type { Boot } from "../../protocol";

async function fetchPart(name: string): Promise<string> {
  const { body } = await fetchAsset(`file/${name}.gz.bin`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Puts a lesson's image into the file. A part gives its path in the site, then "#" and its media type. */
async function inline(image: Element): Promise<void> {
  const [path, type] = (image.getAttribute("src") as string).split("#");
  const response = await fetch(boot.base + path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await response.blob()], { type }));
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  image.setAttribute("src", reader.result as string);
}

/**
 * Makes an interactive file from the parts that a site holds: a page, and what every file ends with.
 * The query is as for /api/figure.html, with `page` first. server/exportsite.go writes the parts.
 */
export async function assembleFile(query: string): Promise<Blob> {
  const [, page, link] = query.match(/^page=([^&]*)&(.*)$/) ?? [];
  const path = decodeURIComponent(page);
  const [html, pack] = await Promise.all([boot.lang + path.replace(/\/\d*$/, ""), "pack"].map(fetchPart));

  const file = new DOMParser().parseFromString(html, "text/html");
  await Promise.all([...file.querySelectorAll('img[src^="/lesson-images/"]')].map(inline));
  file.title = document.title;
  for (const step of file.querySelectorAll<HTMLElement>(".step")) step.hidden = step.dataset.path !== path;
  const site = location.origin + boot.base;
  const shareUrl = boot.shareUrl ?? (reachOf(site) === "anyone" ? site : undefined);
  const script = file.querySelector("#boot") as HTMLElement;
  const values: Boot = { ...JSON.parse(script.textContent), link, shareUrl };
  script.textContent = JSON.stringify(values).replaceAll("<", "\\u003c");

  const text = `<!doctype html>\n${file.documentElement.outerHTML}`;
  return new Blob([text.slice(0, text.lastIndexOf("</body>")), pack], { type: "text/html" });
}
