// The text with its terms marked.
import { element, slicer } from "./base.js";

export const partsOf = (mention) => (mention.parts?.length ? mention.parts : [[mention.start, mention.end]]);

/** Cuts `text` wherever a range starts or ends. Yields each stretch and the items that cover it. */
export function* stretches(text, items, rangesOf) {
  const slice = slicer(text);
  const edges = items.flatMap((item) => rangesOf(item).flatMap(([start, end]) => [[start, item, true], [end, item, false]]));
  const open = new Set();
  let from = 0;
  for (const [at, item, opens] of edges.sort((a, b) => a[0] - b[0] || a[2] - b[2])) {
    if (at > from) yield [slice(from, at), [...open]];
    from = at;
    opens ? open.add(item) : open.delete(item);
  }
  yield [slice(from), []];
}

/**
 * Fills `container`, and returns the elements of each mention. A term with a gap shares words with
 * another term, so one element can belong to both; a click on it means the one without a gap.
 */
export function markTerms(container, text, mentions, onChoose) {
  const pieces = new Map(mentions.map((mention) => [mention, []]));
  const content = document.createDocumentFragment();
  let previous;
  for (const [stretch, covering] of stretches(text, mentions, partsOf)) {
    const owner = covering.find((mention) => !mention.parts) ?? covering[0];
    if (!owner) {
      content.append(stretch);
    } else {
      if (owner !== previous) content.append(element("mark", { onclick: () => onChoose(owner) }));
      const className = covering.some((mention) => mention.parts) ? "part" : "";
      const piece = element("span", { className, role: "button", tabIndex: -1 }, stretch);
      content.lastChild.append(piece);
      for (const mention of covering) pieces.get(mention).push(piece);
    }
    previous = owner;
  }
  container.replaceChildren(content);
  return pieces;
}
