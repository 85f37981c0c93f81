// The script of the gallery and the reference, which have formulas but no plot.

import { markPainted } from "../base/painted";
import { watchFolder } from "./folder";
import { typesetAll } from "./formulas";

markPainted();
watchFolder();
typesetAll(document.body).then(() => {
  // Formulas change height as they are set, which moves what the address points at.
  document.querySelector(":target")?.scrollIntoView();
});
