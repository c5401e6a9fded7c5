// The panel beside the list. Text from documents enters it only as text.

import { byId, element, post } from "./base.js";
import { tag } from "./review-list.js";
import { store, suggestionsFor } from "./review-store.js";
import { number, say } from "./review-words.js";

const MOST_SUGGESTIONS = 9;
const MOST_LISTED = 20;

const panel = byId("detail");
const quiet = (text) => element("span", { className: "quiet" }, text);
const inText = (name, ...children) => element(name, { lang: store.language }, ...children);
const section = (title, parts) => (parts.length ? [element("h3", { className: "caption" }, say(title)), ...parts] : []);
const chips = (parts) => (parts.length ? [element("div", { className: "chips" }, ...parts)] : []);

/** A concept's object is replaced when it changes, so these never go stale. */
const requests = new WeakMap();
let showing = null;

export function passagesOf(concept) {
  if (!requests.has(concept)) {
    requests.set(concept, post("passages", { term: concept.term }).catch((error) => {
      requests.delete(concept);
      throw error;
    }));
  }
  return requests.get(concept);
}

function quotation({ source, stretches }, className = "") {
  const parts = stretches.map((text, index) => (index % 2 ? element("mark", {}, text) : text));
  return element("figure", { className },
    element("blockquote", { className: "prose", lang: store.language }, ...parts),
    element("figcaption", { className: "quiet" }, source || say("ownDefinition")));
}

function heading(concept) {
  const facts = [say("useCount", concept.frequency), say("documentCount", concept.documents)];
  return [
    inText("h2", concept.written),
    element("p", { className: "facts" }, ...[
      concept.verdict && tag(concept.verdict),
      concept.isNew && tag("new"),
      concept.frequency ? quiet([`${say("rank")} ${number(concept.rank)}`, ...facts].join(" · ")) : tag("absent", "plain"),
    ].filter(Boolean)),
  ];
}

function variantChip(variant, index) {
  return element("span", { className: `chip ${index ? "" : "preferred"}` }, ...[
    inText("span", variant.written),
    variant.isAcronym && tag("acronym", "plain"),
    variant.isNew && tag("new"),
    quiet(number(variant.frequency)),
  ].filter(Boolean));
}

function suggestionChip(other, index, onMerge) {
  return element("button", { type: "button", className: "chip", onclick: () => onMerge(index) },
    element("kbd", { ariaHidden: true }, index + 1), inText("span", other.written), quiet(number(other.frequency)));
}

export async function showConcept(concept, onMerge) {
  const isAnother = showing?.term !== concept?.term;
  showing = concept;
  if (!concept) return panel.replaceChildren();
  const suggestions = onMerge ? suggestionsFor(concept).slice(0, MOST_SUGGESTIONS) : [];
  const passages = element("div");
  panel.replaceChildren(
    ...heading(concept),
    ...section("variants", chips(concept.variants.length > 1 ? concept.variants.map(variantChip) : [])),
    ...section("suggestions", chips(suggestions.map((other, index) => suggestionChip(other, index, onMerge)))),
    passages);
  if (isAnother) panel.scrollTop = 0;
  const { definition, contexts } = await passagesOf(concept);
  passages.append(
    ...section("definition", definition ? [quotation(definition, "definition")] : []),
    ...section("contexts", contexts.map((context) => quotation(context))));
}

/** Above the concept at the cursor, whose contexts are still needed to go on selecting. */
export function showSelection(concepts) {
  const names = concepts.slice(0, MOST_LISTED).map(({ written }) => written).join(" · ");
  byId("selection").hidden = !concepts.length;
  byId("selection").replaceChildren(
    element("span", { className: "clipped" }, element("strong", {}, say("markedCount", concepts.length)), ": ", inText("span", names)),
    say("bulkHint"));
}
