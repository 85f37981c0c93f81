// What the first picture does not need, as one chunk: each further entry would split the page's own code further.

export { teach } from "./class/lecturer";
export { join } from "./class/student";
export { openTable } from "./controls/data-table";
export { openIterates } from "./controls/iterates";
export { mountLesson } from "./lessons/lesson";
export { startMaps } from "./maps/maps";
export { mountCharts } from "./panels/charts";
export { explainReach } from "./panels/keep";
export { openShare } from "./panels/share";
export { mountTable } from "./panels/table";
export { mountViews } from "./panels/views";
export { mountWhy } from "./panels/why";
export { createThreeView } from "./three/view";
