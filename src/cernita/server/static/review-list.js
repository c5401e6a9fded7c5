// The list of concepts: what it shows, where the cursor is, and what is selected.

import { byId, element } from "./base.js";
import { byRank, fold, isExactly, matcher, store, suggestionsFor } from "./review-store.js";
import { number, say } from "./review-words.js";

const ROW_HEIGHT = 46;
const SPARE_ROWS = 6;
const ROWS_AHEAD = 3;

const TABS = {
  pending: (concept) => !concept.verdict,
  new: (concept) => concept.isNew,
  accepted: (concept) => concept.verdict === "accepted",
  rejected: (concept) => concept.verdict === "rejected",
  all: () => true,
};
const FILTERS = {
  any: () => true,
  alike: (concept) => suggestionsFor(concept).length,
  variants: (concept) => concept.variants.length > 1,
  defined: (concept) => concept.defined,
  acronyms: (concept) => concept.variants.some(({ isAcronym }) => isAcronym),
  word: (concept) => !concept.term.includes(" "),
  once: (concept) => concept.frequency === 1,
  absent: (concept) => !concept.frequency,
};
const collator = new Intl.Collator("it", { numeric: true });
const ORDERS = {
  rank: byRank,
  uses: (a, b) => b.frequency - a.frequency || byRank(a, b),
  term: (a, b) => collator.compare(a.term, b.term),
};

const box = byId("list");
let tab = "pending";
let shown = [];
let cursor = 0;
let marked = new Set();
let anchor = 0;

export const list = {
  onMove: () => {},
  current: () => shown[cursor],
  marked: () => (marked.size ? shown.filter(({ term }) => marked.has(term)) : []),
  pageSize: () => Math.floor(box.clientHeight / ROW_HEIGHT),
};

export const tag = (key, kind = key) => element("span", { className: `tag ${kind}` }, say(key));
const span = (className, ...children) => element("span", { className }, ...children);

function wanted() {
  const tests = [TABS[tab], FILTERS[byId("filter").value], matcher(byId("search").value)];
  return (concept) => tests.every((test) => test(concept));
}

/** List afresh, as when the tab, the filter or the search changes. */
export function refill() {
  shown = [...store.concepts.values()].filter(wanted()).sort(ORDERS[byId("sort").value]);
  marked.clear();
  const query = fold(byId("search").value);
  box.scrollTop = 0;
  moveTo(query ? shown.findIndex((concept) => isExactly(concept, query)) : 0);
}

/** A concept that was just decided stays in its place, so that the list does not jump. */
export function takeIn(fresh, isWhole) {
  const before = shown[cursor];
  const old = isWhole ? [] : shown;
  const lingering = new Set(old.filter(({ isStale }) => isStale).map(({ term }) => store.conceptOf.get(term)));
  const isWanted = wanted();
  const arriving = fresh.filter((concept) => lingering.has(concept) || isWanted(concept));
  shown = old.filter(({ isStale }) => !isStale).concat(arriving).sort(ORDERS[byId("sort").value]);
  marked = new Set([...marked].filter((term) => store.concepts.has(term)));
  const index = shown.indexOf(store.conceptOf.get(before?.term));
  moveTo(index < 0 ? cursor : index);
}

export function reveal(term) {
  const concept = store.conceptOf.get(term);
  if (!concept) return;
  if (!shown.includes(concept)) shown = [...shown, concept].sort(ORDERS[byId("sort").value]);
  moveTo(shown.indexOf(concept));
}

function moveTo(index, extending = false) {
  const range = () => shown.slice(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1);
  if (extending) for (const { term } of range()) marked.delete(term);
  cursor = Math.max(0, Math.min(shown.length - 1, index));
  if (extending) for (const { term } of range()) marked.add(term);
  else anchor = cursor;
  byId("rows").style.height = `${shown.length * ROW_HEIGHT}px`;
  const top = cursor * ROW_HEIGHT;
  const bottom = top + (1 + ROWS_AHEAD) * ROW_HEIGHT;
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, bottom - box.clientHeight));
  draw();
  list.onMove();
}

export const moveBy = (rows, extending) => moveTo(cursor + rows, extending);

/** Go past the concepts that are being decided, and past those of this tab that are done. */
export function advance(from) {
  const last = shown.lastIndexOf(from.at(-1));
  const next = shown.findIndex((concept, index) => index > last && TABS[tab](concept));
  marked.clear();
  moveTo(next < 0 ? last : next);
}

export function toggleMark() {
  if (shown[cursor] && !marked.delete(shown[cursor].term)) marked.add(shown[cursor].term);
  moveTo(cursor);
}

/** "All" leaves out what has been decided since the list was made, and only lingers in it. */
export function markAll(on) {
  marked = new Set(on ? shown.filter(TABS[tab]).map(({ term }) => term) : []);
  moveTo(cursor);
}

export function showTab(name) {
  tab = name;
  refill();
}

export function turnTab(by) {
  const names = [...byId("tabs").children].filter(({ hidden }) => !hidden).map(({ value }) => value);
  showTab(names.at((names.indexOf(tab) + by) % names.length));
}

function row(concept, index) {
  const isMarked = marked.has(concept.term);
  const others = concept.variants.slice(1, 6).map(({ written }) => written).join(" · ");
  const tags = [
    concept.isNew && tag("new"),
    !concept.frequency && tag("absent", "plain"),
    !concept.verdict && suggestionsFor(concept).length && tag("mergeHint", "plain"),
    concept.defined && tag("defined", "plain"),
  ];
  const verdict = span("verdict", { accepted: "✓", rejected: "✕" }[concept.verdict] ?? "");
  if (concept.verdict) Object.assign(verdict, { role: "img", ariaLabel: say(concept.verdict) });
  const made = element("div", {
    id: `row-${index}`,
    className: `row ${concept.verdict ?? ""} ${index === cursor ? "current" : ""} ${isMarked ? "marked" : ""}`,
    role: "option",
    ariaSelected: marked.size ? isMarked : index === cursor,
    ariaPosInSet: index + 1,
    ariaSetSize: shown.length,
  },
  span("tick"),
  element("div", { lang: store.language }, span("name clipped", concept.written), span("quiet clipped", others)),
  span("tags", ...tags.filter(Boolean)),
  verdict,
  span("quiet", number(concept.frequency)));
  Object.assign(made.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
  // Not `click`: a reply may draw the rows again between the press and the release.
  made.onmousedown = (event) => {
    event.preventDefault();
    box.focus();
    moveTo(index, event.shiftKey);
    if (!event.shiftKey && (event.target.matches(".tick") || event.ctrlKey || event.metaKey)) toggleMark();
  };
  return made;
}

/** Only the rows in view exist, so the list is as quick with any number of concepts. */
function drawRows() {
  const first = Math.max(0, Math.floor(box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const rows = shown.slice(first, first + list.pageSize() + 2 * SPARE_ROWS).map((each, n) => row(each, first + n));
  if (!shown.length && store.name) {
    const isDone = tab === "pending" && ![...store.concepts.values()].some(TABS.pending);
    rows.push(element("p", { className: "empty" }, say(isDone ? "allDone" : "noMatch")));
  }
  byId("rows").replaceChildren(...rows);
  box.setAttribute("aria-activedescendant", shown.length ? `row-${cursor}` : "");
}

function draw() {
  drawRows();
  byId("count").value = marked.size ? say("markedCount", marked.size) : say("conceptCount", shown.length);
  byId("all").checked = marked.size > 0;
  byId("all").indeterminate = marked.size > 0 && marked.size < shown.length;
  for (const button of byId("tabs").children) button.ariaPressed = button.value === tab;
}

/** The tabs' counts follow the search and the filter, and so show where a term has gone. */
export function drawCounts() {
  const all = [...store.concepts.values()];
  const matching = all.filter(FILTERS[byId("filter").value]).filter(matcher(byId("search").value));
  for (const button of byId("tabs").children) {
    const count = matching.filter(TABS[button.value]).length;
    button.replaceChildren(say(`${button.value}Tab`), " ", span("quiet", number(count)));
    button.hidden = button.value === "new" && tab !== "new" && !count;
  }
  const [accepted, rejected] = [TABS.accepted, TABS.rejected].map((test) => all.filter(test).length);
  byId("done").textContent = say("progress", accepted + rejected, all.length);
  byId("share-accepted").style.width = `${100 * accepted / all.length}%`;
  byId("share-rejected").style.width = `${100 * rejected / all.length}%`;
}

export function nameControls() {
  for (const option of byId("filter").options) option.text = say(`${option.value}Filter`);
  for (const option of byId("sort").options) option.text = say(`${option.value}Order`);
  drawCounts();
  draw();
}

export function applyFilters() {
  refill();
  drawCounts();
}

byId("tabs").append(...Object.keys(TABS).map((value) => element("button", { type: "button", value, onclick: () => showTab(value) })));
byId("filter").append(...Object.keys(FILTERS).map((value) => element("option", { value })));
byId("sort").append(...Object.keys(ORDERS).map((value) => element("option", { value })));
for (const id of ["search", "filter", "sort"]) byId(id).oninput = applyFilters;
byId("all").onchange = (event) => markAll(event.target.checked);
box.onscroll = drawRows;
addEventListener("resize", drawRows);
