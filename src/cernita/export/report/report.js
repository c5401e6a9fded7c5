"use strict";
// Text from documents enters the page only through `append`, which never reads it as markup.

const ROW_HEIGHT = 50;
const SPARE_ROWS = 8;
const CHART_BARS = 12;
const MOST_RELATED = 16;

const byId = (id) => document.getElementById(id);
const list = byId("list");
const search = byId("search");
const language = document.body.dataset.language;
const numbers = new Intl.NumberFormat("en");
const counted = (count, noun) => `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Without case, accents or punctuation: `Ta.Ri.` is `tari`, and `unita'` is `unità`. */
const fold = (text) =>
  text.normalize("NFKD").replace(/[\p{M}.]/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();

const concepts = JSON.parse(byId("concepts").textContent);
for (const concept of concepts) {
  concept.variants = concept.variants.map(([term, frequency, documents, isAcronym]) => (
    { term, frequency, documents, isAcronym, key: fold(term) }
  ));
  concept.key = ` ${concept.variants.map((variant) => variant.key).join(" | ")} `;
}

const collator = new Intl.Collator("en", { numeric: true });
const ORDERS = {
  rank: (a, b) => a.rank - b.rank,
  term: (a, b) => collator.compare(a.term, b.term),
  frequency: (a, b) => a.frequency - b.frequency,
  documents: (a, b) => a.documents - b.documents,
};
const FILTERS = {
  all: () => true,
  defined: (concept) => concept.definition,
  variants: (concept) => concept.variants.length > 1,
  acronyms: (concept) => concept.variants.some((variant) => variant.isAcronym),
};
const state = { filter: "all", sort: "rank", order: 1, sorted: concepts, shown: [], selected: null };

function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children.filter(Boolean));
  return made;
}

const span = (className, ...children) => element("span", { class: className }, ...children);
const bar = (share) => element("span", { class: "bar", style: `width:${100 * share || 0}%` });
const clipped = (text, className = "") => element("span", { class: `clipped ${className}`, lang: language }, text);

function link(concept, ...children) {
  const button = element("button", { type: "button", title: concept.term, "data-id": concept.id }, ...children);
  button.onclick = () => reveal(concept);
  return button;
}

function row(concept, index) {
  const others = concept.variants.slice(1).map((variant) => variant.term).join(" · ");
  const attributes = {
    class: "row",
    id: `row-${concept.id}`,
    role: "option",
    title: concept.term,
    style: `top:${index * ROW_HEIGHT}px;height:${ROW_HEIGHT}px`,
    "aria-selected": concept === state.selected,
    "aria-posinset": index + 1,
    "aria-setsize": state.shown.length,
  };
  const name = span("name", clipped(concept.term), concept.definition && span("tag", "defined"),
    concept.status && span("tag", concept.status));
  const made = element("div", attributes,
    span("quiet", numbers.format(concept.rank)),
    element("div", {}, name, others && clipped(others, "quiet")),
    span("", numbers.format(concept.frequency)),
    span("quiet", numbers.format(concept.documents)));
  made.onclick = () => choose(concept);
  return made;
}

/** Only the rows in view exist, so the list is as quick with any number of concepts. */
function drawRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const last = Math.ceil((list.scrollTop + list.clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  const rows = state.shown.slice(first, last).map((concept, index) => row(concept, first + index));
  const nothing = concepts.length ? "No concept matches." : "This glossary has no concepts.";
  byId("rows").replaceChildren(...(state.shown.length ? rows : [element("p", { class: "empty" }, nothing)]));
}

function drawChart() {
  const top = [...state.shown].sort((a, b) => b.frequency - a.frequency || a.rank - b.rank).slice(0, CHART_BARS);
  byId("chart-title").textContent = `Most frequent ${state.shown.length < concepts.length ? "matches" : "concepts"}`;
  byId("chart").replaceChildren(...top.map((concept) => link(concept,
    clipped(concept.term), span("quiet", numbers.format(concept.frequency)), bar(concept.frequency / top[0].frequency))));
}

function quotation([source, stretches], className) {
  const parts = stretches.map((text, index) => (index % 2 ? element("mark", {}, text) : text));
  return element("figure", { class: className },
    element("blockquote", { lang: language }, ...parts), element("figcaption", { class: "quiet" }, source));
}

function details(concept) {
  const section = (title, parts) => (parts.length ? [element("h3", {}, title), ...parts] : []);
  const variants = concept.variants.map((variant) => element("div", { class: "variant" },
    span("", element("span", { lang: language }, variant.term), variant.isAcronym && span("tag", "acronym")),
    span("", bar(variant.frequency / concept.frequency)),
    span("quiet", `${counted(variant.frequency, "use")} · ${counted(variant.documents, "doc")}`)));
  const keys = concept.variants.map((variant) => ` ${variant.key} `);
  const related = concepts
    .filter((other) => other !== concept && keys.some((key) => other.key.includes(key)))
    .slice(0, MOST_RELATED)
    .map((other) => link(other, other.term));
  const uses = `${counted(concept.frequency, "use")} in ${counted(concept.documents, "document")}`;
  return [
    element("h2", { lang: language }, concept.term),
    element("p", { class: "quiet" }, `Rank ${numbers.format(concept.rank)} · ${uses}`),
    ...section("Definition", concept.definition ? [quotation(concept.definition, "definition")] : []),
    ...section("Variants", variants.length > 1 ? variants : []),
    ...section("In context", concept.contexts.map((context) => quotation(context, "context"))),
    ...section("Part of", related.length ? [element("div", { class: "related" }, ...related)] : []),
  ];
}

function select(concept) {
  state.selected = concept;
  byId("detail").replaceChildren(...(concept ? details(concept) : []));
  byId("detail").scrollTop = 0;
  list.setAttribute("aria-activedescendant", concept ? `row-${concept.id}` : "");
  for (const button of byId("chart").children) button.ariaCurrent = button.dataset.id === concept?.id;
  const top = state.shown.indexOf(concept) * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  drawRows();
}

/** Select a concept, and put it in the address so that it can be bookmarked. */
function choose(concept) {
  select(concept);
  history.replaceState(null, "", `#${concept.id}`);
}

function reveal(concept) {
  if (!state.shown.includes(concept)) {
    search.value = "";
    state.filter = "all";
    refresh();
  }
  choose(concept);
}

function refresh() {
  const query = fold(search.value);
  const words = query.split(" ");
  const matches = (concept) =>
    concept.key.includes(words[0]) && concept.variants.some(({ key }) => words.every((word) => key.includes(word)));
  state.shown = state.sorted.filter((concept) => FILTERS[state.filter](concept) && matches(concept));
  byId("count").value = state.shown.length < concepts.length
    ? `${numbers.format(state.shown.length)} of ${numbers.format(concepts.length)}`
    : counted(concepts.length, "concept");
  for (const button of byId("filters").children) button.ariaPressed = button.dataset.filter === state.filter;
  for (const button of byId("columns").children) {
    button.ariaPressed = button.dataset.sort === state.sort;
    button.dataset.order = button.dataset.sort === state.sort ? state.order : 0;
  }
  byId("rows").style.height = `${state.shown.length * ROW_HEIGHT}px`;
  drawChart();
  const exact = query && state.shown.find((concept) => concept.variants.some(({ key }) => key === query));
  list.scrollTop = 0;
  select(exact || state.shown[0]);
}

function sortBy(sort) {
  const usual = sort === "rank" || sort === "term" ? 1 : -1;
  state.order = sort === state.sort ? -state.order : usual;
  state.sort = sort;
  state.sorted = [...concepts].sort((a, b) => state.order * ORDERS[sort](a, b) || a.rank - b.rank);
  refresh();
}

function followAddress() {
  const concept = concepts.find(({ id }) => `#${id}` === location.hash);
  if (concept) reveal(concept);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
  if (event.target === list) Object.assign(steps, { Home: -Infinity, End: Infinity });
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (steps[event.key] && state.shown.length && event.target !== byId("detail")) {
    event.preventDefault();
    const index = state.shown.indexOf(state.selected) + steps[event.key];
    choose(state.shown[Math.max(0, Math.min(state.shown.length - 1, index))]);
  }
}

for (const button of byId("columns").children) button.onclick = () => sortBy(button.dataset.sort);
for (const button of byId("filters").children) {
  button.onclick = () => {
    state.filter = button.dataset.filter;
    refresh();
  };
}
byId("theme").onclick = () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
};
search.oninput = refresh;
list.onscroll = drawRows;
addEventListener("resize", drawRows);
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
refresh();
followAddress();
