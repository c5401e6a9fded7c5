// The panel that says why a span is a term.
import { element, slicer } from "./base.js";
import { partsOf, stretches } from "./extract-marks.js";

const CONTEXT_WORDS = 14;
const GAP_NOTE = "This term has a gap, so a second layer of tags finds it: one for its head, one for the gap and one for its tail.";
const TAG_TITLES = { "B-TERM": "Starts", "I-TERM": "Goes on", O: "Outside" };

/** The panel's content for `chosen`, whose offsets are into the whole text. */
export function explained(sentence, chosen) {
  const { mention, influences } = sentence.decisions.find(
    (each) => each.won && each.mention.term === chosen.term && each.mention.start + sentence.start === chosen.start,
  );
  const misses = sentence.decisions.filter((each) => !each.won).map((each) => each.mention);
  const rivals = misses.filter((miss) => miss.start < mention.end && mention.start < miss.end);
  const score = element("span", { className: "tag" }, `score ${mention.score.toFixed(2)}`);
  return [
    element("div", { className: "heading" }, element("h3", {}, mention.term), score),
    excerpt(sentence, mention, influences),
    heading("Words that move the score"),
    ...influences.map(({ word, effect }) => measure(word, effect, signed(effect), tone(effect))),
    note(influences.length ? "Each figure is the score with that word, less the score without it." : "None: leaving out any one word nearby changes the score by less than 0.01."),
    heading("How each word is tagged"),
    chosen.parts ? note(GAP_NOTE) : tagTable(around(sentence.words, mention, 1), mention),
    ...(rivals.length ? [heading("Readings that lost")] : []),
    ...rivals.map((rival) => measure(rival.term, rival.score, rival.score.toFixed(2), "")),
  ];
}

const heading = (text) => element("h4", { className: "caption" }, text);
const note = (text) => element("p", { className: "quiet" }, text);
const tone = (effect) => (effect > 0 ? "raises" : "lowers");
const signed = (effect) => (effect > 0 ? "+" : "−") + Math.abs(effect).toFixed(2);

function around(words, mention, reach) {
  const first = words.findIndex((word) => word.start >= mention.start);
  const last = words.findLastIndex((word) => word.end <= mention.end);
  return words.slice(Math.max(0, first - reach), last + 1 + reach);
}

function excerpt(sentence, mention, influences) {
  const words = around(sentence.words, mention, CONTEXT_WORDS);
  const from = words[0].start;
  const moving = influences.map((each) => ({ ...each, end: words.find((word) => word.start === each.start).end }));
  const rangesOf = (item) => partsOf(item).map(([start, end]) => [start - from, end - from]);
  const text = slicer(sentence.text)(from, words.at(-1).end);
  const content = Array.from(stretches(text, [mention, ...moving], rangesOf), ([stretch, [item]]) => {
    if (!item) return stretch;
    return item === mention ? element("mark", {}, stretch) : element("span", { className: tone(item.effect) }, stretch);
  });
  const before = words[0] === sentence.words[0] ? "" : "… ";
  const after = words.at(-1) === sentence.words.at(-1) ? "" : " …";
  return element("blockquote", { className: "prose" }, before, ...content, after);
}

function measure(name, value, figure, className) {
  const bar = element("span", { className: "bar" });
  bar.style.width = `${100 * Math.abs(value)}%`;
  const track = element("span", { className: "track" }, bar);
  return element("div", { className: `measure ${className}` }, element("span", {}, name), track, element("span", {}, figure));
}

function tagTable(words, mention) {
  const titles = ["Word", ...Object.values(TAG_TITLES)].map((title) => element("th", { scope: "col" }, title));
  const rows = words.map(({ word, start, probabilities }) => {
    const values = Object.keys(TAG_TITLES).map((tag) => probabilities[tag]);
    const cells = values.map((value) => element("td", { className: value === Math.max(...values) ? "strongest" : "" }, value.toFixed(2)));
    const isInside = mention.start <= start && start < mention.end;
    return element("tr", { className: isInside ? "" : "neighbour" }, element("th", { scope: "row" }, word), ...cells);
  });
  return element("table", {}, element("thead", {}, element("tr", {}, ...titles)), element("tbody", {}, ...rows));
}
