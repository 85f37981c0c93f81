import type { State } from "../state/state";
import type { Store } from "../state/store";
import type { Requests } from "../transport/requests";

/** What a feed works with: it watches the state, asks for what is missing, and stores the replies. */
export interface Context {
  store: Store<State>;
  requests: Requests;
}
