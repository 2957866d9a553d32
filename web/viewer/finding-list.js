// The panel that lists what a check found.
import { MOST_ITEMS } from "./route-panel.js";
import { brief, counted, find, html, refill } from "../shared/common.js";

/** @typedef {import("./types.js").Finding} Finding */

/** @type {(subject: import("./types.js").Subject, host: import("./types.js").Host, show: (finding: Finding) => void) => void} */
export function listFindings(subject, host, show) {
  const items = subject.drawing.findings.slice(0, MOST_ITEMS).map((finding) => {
    const { number, severity, kind, place, message, walls } = finding;
    const heading = html("span", {}, html("b", {}, `${number}. ${severity}: ${kind}`), ` at ${place}`);
    const ids = walls.length > 0 ? html("code", {}, walls.join(", ")) : "";
    const button = html("button", { onclick: () => show(finding) }, heading, html("small", {}, message), ids);
    return html("li", { id: `finding-${number}`, className: severity }, host.besideFinding?.(finding) ?? "", button);
  });
  refill(find("#finding-list", HTMLElement), items);
  find("#tally", HTMLElement).textContent = tally(subject);
}

/** @type {(subject: import("./types.js").Subject) => string} */
function tally({ drawing: { findings, seeksLeaks }, unchecked }) {
  if (unchecked) return `It was not checked: ${unchecked}.`;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const counts = `${counted(errors, "error")} and ${counted(findings.length - errors, "warning")}.`;
  const sentences = seeksLeaks ? [] : ["No leak was looked for."];
  sentences.push(findings.length > 0 ? counts : seeksLeaks ? "No findings." : "Nothing else was found.");
  if (findings.length > MOST_ITEMS) sentences.push(`The first ${brief(MOST_ITEMS)} are listed.`);
  return sentences.join(" ");
}

/** @type {(finding: Finding) => void} */
export function markInList({ number }) {
  document.querySelector("#finding-list .current")?.classList.remove("current");
  const item = document.querySelector(`#finding-${number}`);
  item?.classList.add("current");
  item?.scrollIntoView({ block: "nearest" });
}
