// The script of the gallery and the reference, which have formulas but no plot.

import { markPainted } from "../base/painted";
import { watchFolder } from "./folder";
import { typesetAll } from "./formulas";
import { showProgress } from "./progress";

markPainted();
watchFolder();
showProgress();
addEventListener("pageshow", showProgress);
typesetAll(document.body).then(() => {
  // Formulas change height as they are set, which moves what the address points at.
  document.querySelector(":target")?.scrollIntoView();
});
