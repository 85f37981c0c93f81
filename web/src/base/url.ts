// Where a link stands in a URL. It needs nothing else, so that arrive.ts can use it before the page has loaded.

type Parts = Pick<URL, "search" | "hash">;

/** As experiment.Query in Go. In an interactive file, the path of a lesson's step comes first. */
const fragment = /^#(\/[^?]*)?\??([A-Za-z]+=.*)?$/;

/** The link after "#". The name of a place in a page is none. */
export const linkInFragment = ({ hash }: Parts) => hash.match(fragment)?.[2] ?? "";

export const pathInFragment = ({ hash }: Parts) => hash.match(fragment)?.[1] ?? "";

/** The keys after "?" and after "#". */
export const linkInURL = (url: Parts) => [url.search.slice(1), linkInFragment(url)].filter(Boolean).join("&");

/** Puts a link where no server sees it. The language stays in the query, so that a change of it loads the page again. */
export function asFragment(link: string): string {
  const pairs = link.split("&");
  const language = pairs.find((pair) => pair.startsWith("lang="));
  return `${language ? `?${language}` : ""}#${pairs.filter((pair) => pair !== language).join("&")}`;
}

/** Many file servers refuse a query past 8 KiB, and some past 2. */
const longestQuery = 2000;

/** What follows a path on a file server. */
export const staticSuffix = (link: string) => (link.length > longestQuery ? asFragment(link) : link && `?${link}`);

/** Who can open an address: this computer, its local network, or anyone. */
export function reachOf(address: string): "computer" | "network" | "anyone" {
  const { protocol, hostname } = new URL(address);
  if (!protocol.startsWith("http") || /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname))
    return "computer";
  const privateIPv4 =
    /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
  const privateIPv6 = /^\[(f[cd]..|fe[89ab].):/;
  const localName = /^[^.:]+$|\.(local|lan|home|internal|home\.arpa)\.?$/;
  return [privateIPv4, privateIPv6, localName].some((kind) => kind.test(hostname)) ? "network" : "anyone";
}
