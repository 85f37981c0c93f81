import { t } from "../base/boot";
import { type Child, el, setText } from "../base/dom";
import { arrange } from "../controls/field-list";
import type { ClassStanding } from "../protocol";
import { controlText, methodName, scoreText } from "./common";

/** What a row shows around its name and after it. `update` is called whenever the row is shown. */
export type RowMaker = (name: HTMLElement, member: string) => { name: Child; more?: Child[]; update?(): void };

/** A list of standings. A member keeps their row, so that a click or the focus survives each update. */
export function leaderboard(makeRow: RowMaker) {
  const element = el("ol", { class: "board", "aria-label": t("Leaderboard") });
  let rows = new Map<string, ReturnType<typeof row>>();

  function row(member: string) {
    const [rank, name, score] = [el("span", { class: "rank" }), el("bdi"), el("p", { class: "note" })];
    const made = makeRow(name, member);
    const item = el("li", { "data-entry": member }, rank, el("div", {}, made.name), ...(made.more ?? []), score);
    const show = (standing: ClassStanding) => {
      setText(rank, String(standing.rank));
      setText(name, standing.nickname || t("Anonymous"));
      setText(
        score,
        [methodName(standing.method), scoreText(standing), controlText(standing) ?? []].flat().join(" · "),
      );
      made.update?.();
    };
    return { item, show };
  }

  function show(standings: ClassStanding[] = []): void {
    rows = new Map(standings.map(({ member }) => [member, rows.get(member) ?? row(member)]));
    for (const standing of standings) rows.get(standing.member)?.show(standing);
    arrange(
      element,
      [...rows.values()].map(({ item }) => item),
    );
    element.hidden = standings.length === 0;
  }

  return { element, show };
}
