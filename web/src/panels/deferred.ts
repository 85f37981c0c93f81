// What the first picture does not need, as one chunk: each further entry would split the page's own code further.

export { followLesson } from "../lessons/following";
export { mountLesson } from "../lessons/lesson";
export { mountCharts } from "./charts";
export { openShare } from "./share";
export { mountTable } from "./table";
export { mountViews } from "./views";
export { mountWhy } from "./why";
