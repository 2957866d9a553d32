// A row of tabs, which is one stop for the Tab key.
import { html } from "./common.js";

/** It sends the event `change` when another panel is shown. */
export class Tabs extends EventTarget {
  /** The id of the panel that is shown. */
  current = "";

  /**
   * @param {HTMLElement} row
   * @param {HTMLElement[]} panels each with an id and a `data-title`
   */
  constructor(row, panels) {
    super();
    this.tabs = panels.map((panel) => {
      const button = html("button", { id: `${panel.id}-tab`, role: "tab", onclick: () => this.show(panel.id) }, panel.dataset.title ?? "");
      button.setAttribute("aria-controls", panel.id);
      panel.setAttribute("aria-labelledby", button.id);
      panel.role = "tabpanel";
      return { button, panel };
    });
    row.role = "tablist";
    row.replaceChildren(...this.tabs.map(({ button }) => button));
    row.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const offered = this.tabs.filter(({ button }) => !button.hidden);
      const next = offered.at((offered.findIndex(({ panel }) => panel.id === this.current) + step) % offered.length);
      next?.button.focus();
      next?.button.click();
    });
    this.show(panels[0].id);
  }

  /** @param {string} id */
  show(id) {
    if (id === this.current) return;
    this.current = id;
    for (const { button, panel } of this.tabs) {
      panel.hidden = panel.id !== id;
      button.setAttribute("aria-selected", String(!panel.hidden));
      button.tabIndex = panel.hidden ? -1 : 0;
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Offers a tab or takes it away, and puts a count beside its title.
   * @param {string} id
   * @param {boolean} isOffered
   * @param {number} count
   */
  offer(id, isOffered, count = 0) {
    for (const { button, panel } of this.tabs.filter((tab) => tab.panel.id === id)) {
      button.hidden = !isOffered;
      button.replaceChildren(`${panel.dataset.title} `, count ? html("span", { className: "count" }, String(count)) : "");
    }
    if (!isOffered && id === this.current) this.show(this.tabs[0].panel.id);
  }
}
