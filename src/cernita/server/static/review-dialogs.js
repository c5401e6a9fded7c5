// The questions that a command asks. Each gives its answer, or `undefined` if it is closed.

import { byId, element } from "./base.js";
import { fold, isExactly, matcher, neighboursOf, store } from "./review-store.js";
import { number, say } from "./review-words.js";

const MOST_OPTIONS = 8;
const FORMATS = {
  tbx2: { format: ".tbx" },
  tbx3: { format: ".tbx", tbx_version: 3 },
  ...Object.fromEntries(["xlsx", "csv", "html", "ttl", "json", "jsonl"].map((name) => [name, { format: `.${name}` }])),
};

const dialog = byId("dialog");
const checkedIn = (parent) => [...parent.querySelectorAll(":checked")].map(({ value }) => value);
const field = (label, control) => element("label", { className: "field" }, element("span", { className: "quiet" }, say(label)), control);
const textBox = (value) => element("input", { type: "text", value, maxLength: 200, spellcheck: false, autocomplete: "off" });

function option(type, value, label, note, key) {
  return element("label", { className: "option" },
    element("input", { type, name: type, value }),
    element("span", {}, label),
    element("span", { className: "quiet" }, note),
    key && key < 10 ? element("kbd", { ariaHidden: true }, key) : "");
}

/** `read` gives the answer for the pressed button, or nothing yet. Without a `verb` nothing is asked. */
function ask(title, parts, verb, read, otherButton = "") {
  return new Promise((resolve) => {
    const finish = (answer) => {
      dialog.close();
      byId("list").focus();
      resolve(answer);
    };
    const form = element("form", {},
      element("h2", { id: "dialog-title" }, title),
      ...parts,
      element("div", { className: "buttons" },
        element("button", { type: "button", onclick: () => finish() }, say("close")),
        otherButton,
        verb ? element("button", { className: "primary" }, say(verb)) : ""));
    form.onsubmit = (event) => {
      event.preventDefault();
      const answer = read(event.submitter);
      if (answer !== undefined) finish(answer);
    };
    form.onkeydown = (event) => onKey(event, form);
    dialog.oncancel = () => finish();
    dialog.replaceChildren(form);
    dialog.showModal();
    form.querySelector("input, textarea, .primary")?.focus();
    form.querySelector("[type=text]")?.select();
  });
}

function onKey(event, form) {
  const { key, target } = event;
  const options = [...form.querySelectorAll(".options input")];
  const isTyping = target.matches("[type=text], textarea");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const shortcut = [...form.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === key.toUpperCase());
  if (key === "Enter" && !event.shiftKey && !event.isComposing && !target.matches("button")) {
    form.requestSubmit();
  } else if (step && options.length && (isTyping || target.type === "checkbox")) {
    const index = options.findIndex((each) => (isTyping ? each.checked : each === target));
    options.at((index + step) % options.length)[isTyping ? "click" : "focus"]();
    if (isTyping) target.focus();
  } else if (!isTyping && /^[1-9]$/.test(key)) {
    options[key - 1]?.click();
  } else if (!isTyping && !event.ctrlKey && !event.metaKey && shortcut) {
    shortcut.click();
  } else {
    return;
  }
  event.preventDefault();
}

export function askMergePartner(concept) {
  const others = neighboursOf(concept);
  const search = textBox("");
  const options = element("div", { className: "options" });
  search.oninput = () => {
    const query = fold(search.value);
    const matches = others.filter(matcher(query));
    const best = new Set([...matches.filter((other) => isExactly(other, query)), ...matches.slice(0, MOST_OPTIONS)]);
    options.replaceChildren(...[...best].map(({ term, written, verdict, frequency }) => (
      option("radio", term, written, [verdict && say(verdict), number(frequency)].filter(Boolean).join(" · "))
    )));
    if (best.size) options.querySelector("input").checked = true;
    else options.append(element("p", { className: "empty" }, say("noMatch")));
  };
  search.oninput();
  const title = say("mergeTitle", say("quoted", concept.written));
  return ask(title, [field("search", search), options], "merge", () => store.conceptOf.get(checkedIn(options)[0]));
}

export const confirmMerge = (count) => ask(say("mergeAll", say("conceptCount", count)), [], "merge", () => true);

export function askSplit(concept) {
  const options = element("div", { className: "options" }, ...concept.variants.slice(1).map(({ term, written, frequency }, index) => (
    option("checkbox", term, written, number(frequency), index + 1)
  )));
  if (options.children.length === 1) options.querySelector("input").checked = true;
  const reject = element("button", { className: "danger", ariaKeyShortcuts: "R" }, say("reject"), element("kbd", { ariaHidden: true }, "R"));
  const read = (button) => {
    const terms = checkedIn(options);
    return terms.length ? { action: button === reject ? "drop" : "split", terms } : undefined;
  };
  return ask(say("splitTitle"), [options], "asConcept", read, reject);
}

export function askPreferred(concept) {
  const text = textBox(concept.written);
  const options = element("div", { className: "options" }, ...concept.variants.map(({ written, frequency }) => (
    option("radio", written, written, number(frequency))
  )));
  options.querySelector("input").checked = true;
  options.onchange = ({ target }) => {
    text.value = target.value;
    text.oninput();
  };
  text.required = true;
  text.oninput = () => {
    const owner = store.conceptOf.get(text.value.trim().toLowerCase());
    text.setCustomValidity(owner && owner.term !== concept.term ? say("taken", say("quoted", owner.written)) : "");
  };
  return ask(say("preferTitle"), [field("preferHint", text), options], "save", () => text.value);
}

/** `definition` is a promise: the box opens at once, so that no typed letter is taken for a command. */
export function askDefinition(concept, definition) {
  const text = element("textarea", { rows: 7, maxLength: 20000, lang: store.language });
  let before = "";
  definition.then((found) => {
    before = found;
    text.value = found + text.value;
  });
  const answer = ask(concept.written, [field("defineHint", text)], "save", () => text.value);
  return answer.then((after) => (after === before ? undefined : after));
}

export function askTerm(proposal) {
  const text = Object.assign(textBox(proposal), { required: true });
  return ask(say("addTitle"), [field("term", text)], "add", () => text.value);
}

export function askExport() {
  const options = element("div", { className: "options" }, ...Object.entries(FORMATS).map(([name, { format }], index) => (
    option("radio", name, say(`${name}Format`), format, index + 1)
  )));
  options.querySelector("input").checked = true;
  const only = option("checkbox", "only", say("acceptedOnly"), "");
  return ask(say("export"), [options, only], "export", () => (
    { ...FORMATS[checkedIn(options)[0]], accepted_only: checkedIn(only).length > 0 }
  ));
}

export function showKeys(rows) {
  const cells = rows.flatMap(([keys, meaning]) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key))),
    element("dd", {}, say(meaning)),
  ]);
  return ask(say("help"), [element("dl", { className: "keys" }, ...cells)]);
}
