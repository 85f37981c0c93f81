import { bindAddress } from "./app/address";
import { App } from "./app/app";
import { bindAppearance } from "./app/appearance";
import { openFirstLink } from "./app/start";
import { boot, t } from "./base/boot";
import { slot } from "./base/dom";
import { lazy } from "./base/lazy";
import { mountClass } from "./class/entry";
import { mountAnnouncer } from "./controls/announcer";
import { conditionsSection } from "./controls/conditions";
import { dockFirstSlider } from "./controls/dock";
import { guardDoubleClicks } from "./controls/double-click";
import { mountHeader, mountOpenLink } from "./controls/header";
import { bindKeys } from "./controls/keys";
import { mountLegend } from "./controls/legend";
import { mountNotices } from "./controls/notices";
import { mountPlayback, phaseButtons } from "./controls/playback";
import { mountPlotTools } from "./controls/plot-tools";
import { mountReadout } from "./controls/readout";
import { runsSection } from "./controls/runs";
import { surfaceSection } from "./controls/surface";
import { mountWelcome } from "./controls/welcome";
import { feedBackdrops } from "./feeds/backdrops";
import { feedDetails } from "./feeds/details";
import { feedPin } from "./feeds/pin";
import { addMaps } from "./maps/tab";
import { mountTabs } from "./panels/tabs";
import { mountPlot } from "./plot/mount";
import { mountThree } from "./three/switch";
import { connect, hasClasses } from "./transport/host";

/** Fetches the code that the first picture does not need. */
const deferred = () => lazy(() => import("./deferred"));

const app = new App(connect);
openFirstLink(app);

// Watchers run in this order, so that what the feeds and the layout settle is drawn in the same frame.
bindAppearance(app);
feedDetails(app);
feedPin(app);
const plot = mountPlot(app, slot("plot"));
feedBackdrops(app);

const pasteData = async (given?: File | string) => (await deferred()).openTable(app, given);
const pasteIterates = async (place: number) => (await deferred()).openIterates(app, place);
slot("controls").append(surfaceSection(app, pasteData), runsSection(app, pasteIterates), conditionsSection(app));
slot("playback").before(phaseButtons(app));
mountPlotTools(app, plot, slot("plot-tools"));
mountThree(app, slot("plot"), slot("plot-tools"), deferred);
mountNotices(app, slot("notices"));
mountLegend(app, slot("legend"));
mountPlayback(app, slot("playback"));
mountAnnouncer(app, slot("announcer"));
app.addTab({ id: "chart", label: t("Charts"), mount: async (host) => (await deferred()).mountCharts(app, host) });
app.addTab({ id: "why", label: t("Why"), mount: async (host) => (await deferred()).mountWhy(app, host) });
app.addTab({ id: "views", label: t("Views"), mount: async (host) => (await deferred()).mountViews(app, host) });
app.addTab({ id: "table", label: t("Table"), mount: async (host) => (await deferred()).mountTable(app, host) });
addMaps(app, deferred);
mountTabs(app, slot("panels"));
bindKeys(app);
guardDoubleClicks();
mountReadout(app, slot("plot"));
mountWelcome(app, slot("plot"));
if (boot.mode === "lesson" || boot.mode === "class") dockFirstSlider(slot("controls"));

const sharing = {
  share: async () => (await deferred()).openShare(app),
  copied: async () => (await deferred()).explainReach(app),
};
if (boot.mode === "embed") mountOpenLink(app, slot("legend"));
else mountHeader(app, slot("tools"), sharing);
if (boot.mode === "page") bindAddress(app);
if (boot.mode !== "embed" && hasClasses) mountClass(app, slot("class-tools"), deferred);
if (boot.mode === "lesson") deferred().then(({ mountLesson }) => mountLesson(app));
