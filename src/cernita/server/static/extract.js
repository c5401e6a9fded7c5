// The page of `cernita serve`.
import { byId, element, post } from "./base.js";
import { explained } from "./extract-explanation.js";
import { markTerms } from "./extract-marks.js";

const EXAMPLE = `Dal 1° marzo la raccolta porta a porta si estende a tutte le utenze domestiche e non domestiche.

L'umido va esposto nel mastello marrone, in sacchetti compostabili. Carta e cartone si ritirano il martedì, il vetro il venerdì. I rifiuti ingombranti, gli sfalci e i RAEE si portano all'isola ecologica, aperta dalle 8 alle 13.

L'abbandono di rifiuti è punito con una sanzione. La TARI si paga con carta di credito o allo sportello.`;
const TERMS_LISTED = 8;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Enter: 0, " ": 0 };

const panel = byId("explanation");
// A reply that comes after a newer request is dropped.
let latestSearch;
let shown;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const alertOf = (error) => element("p", { className: "alert" }, `No explanation: ${error.message}`);

function fillPanel(...content) {
  panel.ariaBusy = false;
  panel.replaceChildren(...content);
}

function hint(text) {
  fillPanel(element("p", { className: "hint" }, text));
}

function report(status, problem = "") {
  byId("status").value = status;
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
}

async function findTerms() {
  const text = byId("text").value.toWellFormed();
  const search = (latestSearch = {});
  if (!text.trim()) return report("", "Paste or type some text first.");
  report("Reading…");
  try {
    const { results } = await post("extract", { texts: [text] });
    if (search === latestSearch) show(text, results[0].mentions);
  } catch (error) {
    if (search === latestSearch) report("", `The text was not read: ${error.message}`);
  }
}

function show(text, mentions) {
  const pieces = markTerms(byId("marked"), text, mentions, choose);
  shown = { text, mentions, pieces, sentences: [], chosen: null, tabStop: null };
  const terms = [...Map.groupBy(mentions, (mention) => mention.term).values()];
  terms.sort((a, b) => b.length - a.length);
  byId("terms").replaceChildren(...terms.slice(0, TERMS_LISTED).map(termButton));
  byId("result").hidden = false;
  byId("summary").hidden = !terms.length;
  report(terms.length ? `${counted(terms.length, "term")}, ${counted(mentions.length, "mention")}` : "No terms found");
  hint(terms.length ? "Click a highlighted term to see why the model marks it." : "The model finds no term in this text.");
  if (terms.length) setTabStop(pieces.get(mentions[0])[0]);
}

/** Each click goes to the term's next mention. */
function termButton(mentions) {
  const onclick = () => choose(mentions[(mentions.indexOf(shown.chosen) + 1) % mentions.length], false);
  const count = element("span", { className: "quiet" }, String(mentions.length));
  return element("button", { type: "button", onclick }, mentions[0].term, count);
}

/** Tab stops at one term only; the arrows reach the others. */
function setTabStop(piece) {
  if (shown.tabStop) shown.tabStop.tabIndex = -1;
  shown.tabStop = Object.assign(piece, { tabIndex: 0 });
}

function choose(mention, takeFocus = true) {
  for (const piece of shown.pieces.get(shown.chosen) ?? []) piece.classList.remove("chosen");
  const pieces = shown.pieces.get(mention);
  for (const piece of pieces) piece.classList.add("chosen");
  shown.chosen = mention;
  const piece = mention.parts ? pieces.at(-1) : pieces[0];
  setTabStop(piece);
  piece.scrollIntoView({ block: "nearest" });
  if (takeFocus) piece.focus({ preventScroll: true });
  // While an arrow key is held down, one request at a time is enough.
  if (panel.ariaBusy !== "true") explainChosen(shown);
}

async function explainChosen(result) {
  const mention = result.chosen;
  panel.ariaBusy = true;
  const content = await sentenceOf(result, mention)
    .then((sentence) => explained(sentence, mention))
    .catch((error) => [alertOf(error)]);
  if (result !== shown) return;
  if (mention === result.chosen) fillPanel(...content);
  else explainChosen(result);
}

async function sentenceOf({ text, sentences }, { start: at }) {
  const known = sentences.find(({ start, words }) => start <= at && at < start + words.at(-1).end);
  if (known) return known;
  const sentence = await post("explain", { text, at });
  sentences.push(sentence);
  return sentence;
}

byId("marked").addEventListener("keydown", (event) => {
  if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { mentions, chosen } = shown;
  const next = Math.max(0, mentions.indexOf(chosen)) + STEPS[event.key];
  choose(mentions.at(next % mentions.length));
});
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  findTerms();
});
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) findTerms();
});
byId("text").addEventListener("input", (event) => {
  byId("example").hidden = event.target.value !== ""; // It would replace the user's text.
  if (event.inputType === "insertFromPaste") findTerms();
});
byId("example").addEventListener("click", () => {
  byId("text").value = EXAMPLE;
  byId("text").focus();
  byId("example").hidden = true;
  findTerms();
});
hint("Paste some text, then click a highlighted term to see why the model marks it.");
