import { bindAddress } from "./address";
import { mountAnnouncer } from "./announcer";
import { App, deferred } from "./app";
import { bindAppearance } from "./appearance";
import { boot } from "./boot";
import { mountClass } from "./class/entry";
import { conditionsSection } from "./controls/conditions";
import { bindKeys } from "./controls/keys";
import { mountLegend } from "./controls/legend";
import { mountMasthead, mountWayOut } from "./controls/masthead";
import { mountNotices } from "./controls/notices";
import { mountPlotTools } from "./controls/plot-tools";
import { runsSection } from "./controls/runs";
import { surfaceSection } from "./controls/surface";
import { mountTransport, phaseButtons } from "./controls/transport";
import { slot } from "./dom";
import { feedBackdrops } from "./feeds/backdrops";
import { feedDetails } from "./feeds/details";
import { feedPin } from "./feeds/pin";
import { addMaps } from "./maps/tab";
import { split } from "./model/link";
import { addStandardTabs, mountTabs } from "./panels/tabs";
import { mountStage } from "./stage";
import { mountThree } from "./three/switch";

const app = new App();
const { at: _, ...screen } = split(boot.link).screen;
app.show(screen);
app.experiment.open(boot.link, { refusal: boot.refusal ?? null, warnings: boot.warnings });

// Watchers run in this order, so that what the feeds and the layout settle is drawn in the same frame.
bindAppearance(app);
feedDetails(app);
feedPin(app);
const plot = mountStage(app, slot("plot"));
feedBackdrops(app);

slot("controls").append(surfaceSection(app), runsSection(app), conditionsSection(app));
slot("transport").before(phaseButtons(app));
mountPlotTools(app, plot, slot("plot-tools"));
mountThree(app, slot("plot"), slot("plot-tools"));
mountNotices(app, slot("notices"));
mountLegend(app, slot("legend"));
mountTransport(app, slot("transport"));
mountAnnouncer(app, slot("announcer"));
addStandardTabs(app);
addMaps(app);
mountTabs(app, slot("panels"));
bindKeys(app);

if (boot.mode === "embed") mountWayOut(app, slot("legend"));
else mountMasthead(app, slot("tools"));
if (boot.mode === "page") bindAddress(app);
if (boot.mode !== "embed") mountClass(app, slot("class-tools"));
if (boot.mode === "lesson") deferred().then(({ mountLesson }) => mountLesson(app));
if (boot.mode === "class") deferred().then(({ followLesson }) => followLesson(app));
