// What the buttons and the keys do, and what the page says about it.

import { byId, element, send } from "./base.js";
import { passagesOf } from "./review-detail.js";
import * as dialogs from "./review-dialogs.js";
import { advance, list, markAll, reveal } from "./review-list.js";
import { byRank, catchUp, decide, inTurn, store, suggestionsFor } from "./review-store.js";
import { say } from "./review-words.js";

const MERGED_UNASKED = 10;
const CONFLICT = 409;

export let unsaved = 0;

const targets = () => (list.marked().length ? list.marked() : [list.current()].filter(Boolean));
const single = () => (targets().length === 1 ? targets()[0] : undefined);
const termsOf = (concepts) => concepts.map(({ term }) => term);

export function complain(error, heading = "failed") {
  const cause = error.status === CONFLICT ? say("conflict") : error.status ? error.message : say("unreachable");
  Object.assign(byId("problem"), { hidden: false, textContent: `${say(heading)}: ${cause}` });
}

function report(heading, { action, term, count }) {
  const what = count > 1 ? say("conceptCount", count) : say("quoted", store.conceptOf.get(term)?.written ?? term);
  byId("status").value = `${say(heading)}: ${say(`${action}Done`)} ${what}`;
}

let failures = 0;

/** After a failure the keys that were pressed behind it are dropped, and the cursor goes back. */
function save(work, term) {
  const failuresBefore = failures;
  unsaved += 1;
  byId("status").value = say("saving");
  return inTurn(async () => {
    try {
      if (failures > failuresBefore) return;
      await work();
      byId("problem").hidden = true;
    } catch (error) {
      await catchUp().catch(() => {});
      failures += 1;
      expected = new WeakMap();
      byId("status").value = "";
      complain(error, "notSaved");
      reveal(term);
    } finally {
      unsaved -= 1;
      drawButtons();
    }
  });
}

function act(action) {
  save(async () => {
    const step = await decide(action);
    store.done.push(step);
    store.undone = [];
    report("saved", step);
    // A term that was searched for in vain is shown; otherwise the review keeps its place.
    if (action.action === "add" && byId("search").value) reveal(step.term);
  }, action.terms?.[0]);
}

/** Verdicts on their way to the disk, so that the next key does the same however slow the reply. */
let expected = new WeakMap();
const verdictOf = (concept) => (expected.has(concept) ? expected.get(concept) : concept.verdict);

function judge(action) {
  const concepts = targets();
  for (const concept of concepts) expected.set(concept, { accept: "accepted", reject: "rejected" }[action]);
  act({ action, terms: termsOf(concepts) });
  advance(concepts);
}

/** The concept that ranks highest names the whole, unless it was rejected. */
function merge(concepts) {
  const isRejected = (concept) => verdictOf(concept) === "rejected";
  const ordered = concepts.toSorted((a, b) => isRejected(a) - isRejected(b) || byRank(a, b));
  const from = concepts[0];
  markAll(false);
  // A concept that joins an accepted one is settled, so the review goes on from where it was.
  const isSettled = concepts.length === 2 && !verdictOf(from) && verdictOf(concepts[1]) === "accepted";
  act({ action: "merge", terms: termsOf(isSettled ? concepts.toReversed() : ordered) });
  if (isSettled) advance([from]);
}

export function mergeSuggestion(index) {
  const other = !list.marked().length && single() && suggestionsFor(single())[index];
  if (other) merge([single(), other]);
}

async function mergeChosen() {
  const concepts = targets();
  if (concepts.length === 1) {
    const other = await dialogs.askMergePartner(concepts[0]);
    if (other) merge([concepts[0], other]);
  } else if (concepts.length <= MERGED_UNASKED || await dialogs.confirmMerge(concepts.length)) {
    merge(concepts);
  }
}

async function split() {
  const action = await dialogs.askSplit(single());
  if (action) act(action);
}

async function edit(action, ask) {
  const concept = single();
  const text = await ask(concept);
  if (text !== undefined) act({ action, terms: [concept.term], text });
}

const definitionOf = (concept) => passagesOf(concept).then(({ definition }) => definition?.stretches.join("") ?? "");

async function add() {
  const text = await dialogs.askTerm(getSelection().toString().trim() || byId("search").value);
  if (text) act({ action: "add", text });
}

/** A redo undoes the undo. */
function travel(from, to, heading) {
  save(async () => {
    const step = store[from].at(-1);
    if (!step) return void (byId("status").value = "");
    const { number } = await decide({ action: "undo", step: step.number }).catch((error) => {
      if (error.status === CONFLICT) store[from].pop();
      throw error;
    });
    store[from].pop();
    store[to].push({ ...step, number });
    report(heading, step);
    reveal(step.term);
  });
}

async function exportFile() {
  const options = await dialogs.askExport();
  if (!options) return;
  byId("status").value = say("exporting");
  try {
    const file = await inTurn(async () => (await send("export", options)).blob());
    // Under the glossary's own name, a JSON export could be saved over the generated file.
    const suffix = { ".json": "-reviewed", ".jsonl": "-training" }[options.format] ?? "";
    const link = element("a", { href: URL.createObjectURL(file), download: store.name.replace(/\.json$/i, suffix + options.format) });
    link.click();
    URL.revokeObjectURL(link.href);
    byId("status").value = `${say("exported")}: ${link.download}`;
    byId("problem").hidden = true;
  } catch (error) {
    byId("status").value = "";
    complain(error);
  }
}

const any = () => targets().length > 0;

export const COMMANDS = {
  accept: { key: "a", can: any, run: () => judge("accept") },
  reject: { key: "r", can: any, run: () => judge("reject") },
  reset: { key: "o", can: () => targets().some(verdictOf), run: () => judge("reset") },
  merge: { key: "m", can: any, run: mergeChosen },
  split: { key: "s", can: () => single()?.variants.length > 1, run: split },
  prefer: { key: "p", can: single, run: () => edit("prefer", dialogs.askPreferred) },
  define: { key: "d", can: single, run: () => edit("define", (concept) => dialogs.askDefinition(concept, definitionOf(concept))) },
  add: { key: "n", can: () => true, run: add },
  export: { key: "e", can: () => true, run: exportFile },
  undo: { key: "u", can: () => store.done.length || unsaved, run: () => travel("done", "undone", "undone") },
  redo: { key: "y", can: () => store.undone.length || unsaved, run: () => travel("undone", "done", "saved") },
};

export const commandButtons = [...document.querySelectorAll("[data-command]")];

export function drawButtons() {
  for (const button of commandButtons) button.disabled = !COMMANDS[button.dataset.command].can();
}
