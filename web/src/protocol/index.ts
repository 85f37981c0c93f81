// What the page and the server say to each other. docs/protocol.md describes the framing.

import type { Reply } from "./generated";

export * from "./generated";

/** One binary message of a reply. */
export interface Frame<Header = Reply> {
  /** That of the request. */
  id: number;
  last: boolean;
  header: Header;
  payload: Uint8Array;
}
