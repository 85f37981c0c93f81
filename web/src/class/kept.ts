import { stored } from "../base/storage";

/** Where a lecturer's tab keeps its class, through reloads and from page to page. */
export const keptClass = <Kept>() => stored<Kept>("sessionStorage", "zigzag.hosting");
