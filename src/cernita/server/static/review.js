// The review page: its keys, its language, and keeping up with other tabs.

import { byId, element } from "./base.js";
import { COMMANDS, commandButtons, complain, drawButtons, mergeSuggestion, unsaved } from "./review-commands.js";
import { showConcept, showSelection } from "./review-detail.js";
import { showKeys } from "./review-dialogs.js";
import * as rows from "./review-list.js";
import { catchUp, inTurn, store } from "./review-store.js";
import { language, say, switchLanguage } from "./review-words.js";

const { list } = rows;
const search = byId("search");

const help = () => showKeys([
  [["↑", "↓", "K", "J"], "moveKeys"],
  [["←", "→"], "tabKeys"],
  [["X", "Shift ↓", "Ctrl A"], "markKeys"],
  ...Object.entries(COMMANDS).map(([name, { key }]) => [[key.toUpperCase()], name]),
  [["1", "…", "9"], "suggestionKeys"],
  [["/"], "search"],
  [["F"], "filter"],
  [["Esc"], "escapeKeys"],
]);

function run(command) {
  if (command.can()) command.run();
}

function clear() {
  if (list.marked().length) {
    rows.markAll(false);
  } else if (search.value) {
    search.value = "";
    rows.applyFilters();
  }
}

function movement({ key, shiftKey, target }) {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: list.pageSize(), PageUp: -list.pageSize() };
  if (target !== search) Object.assign(steps, { j: 1, J: 1, k: -1, K: -1, Home: -Infinity, End: Infinity });
  const scrollsPanel = key.length > 1 && byId("detail").contains(target);
  return steps[key] && !scrollsPanel ? () => rows.moveBy(steps[key], shiftKey) : undefined;
}

function actionFor(event) {
  const { target, shiftKey, repeat } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (byId("dialog").open || event.altKey || event.isComposing) return undefined;
  if (target.matches("input[type=search], select")) {
    if (key === "Enter" || key === "Escape") return () => byId("list").focus();
    return target === search ? movement(event) : undefined;
  }
  if (event.ctrlKey || event.metaKey) {
    return { a: () => rows.markAll(true), z: () => run(COMMANDS[shiftKey ? "redo" : "undo"]), y: () => run(COMMANDS.redo) }[key];
  }
  if (key === " " && target !== byId("list")) return undefined;
  const command = Object.values(COMMANDS).find((each) => each.key === key);
  // A key that is held a moment too long must not decide concepts unseen.
  if (command) return () => repeat || run(command);
  if (/^[1-9]$/.test(key)) return () => repeat || mergeSuggestion(key - 1);
  return movement(event) ?? {
    ArrowLeft: () => rows.turnTab(-1),
    ArrowRight: () => rows.turnTab(1),
    x: rows.toggleMark,
    " ": rows.toggleMark,
    "/": () => (search.focus(), search.select()),
    f: () => byId("filter").focus(),
    "?": help,
    Escape: clear,
  }[key];
}

function translate() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    if (node.matches("button")) node.title = node.ariaLabel;
  }
  for (const button of commandButtons) {
    const key = COMMANDS[button.dataset.command].key.toUpperCase();
    button.replaceChildren(say(button.dataset.command), element("kbd", { ariaHidden: true }, key));
    button.ariaKeyShortcuts = key;
  }
  search.placeholder = `${say("search")}  /`;
  byId("status").value = say("welcome");
  rows.nameControls();
  list.onMove();
}

list.onMove = () => {
  const marked = list.marked();
  drawButtons();
  showSelection(marked);
  showConcept(list.current(), marked.length ? null : mergeSuggestion).catch((error) => error.status === 404 || complain(error));
};

store.onChange = (fresh, isWhole) => {
  byId("name").textContent = store.name;
  document.title = `${store.name} · Cernita`;
  rows.takeIn(fresh, isWhole);
  rows.drawCounts();
};

for (const button of commandButtons) button.onclick = () => run(COMMANDS[button.dataset.command]);
byId("help").onclick = help;
byId("language").onclick = () => {
  switchLanguage();
  translate();
};
// After a choice with the mouse, letters are commands again and no longer pick an option.
for (const select of document.querySelectorAll("select")) {
  select.onpointerdown = () => (select.onchange = () => byId("list").focus());
  select.onblur = () => (select.onchange = null);
}
addEventListener("keydown", (event) => {
  const action = event.defaultPrevented ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("focus", () => inTurn(catchUp).catch(complain));

translate();
byId("list").focus();
inTurn(catchUp).catch(complain);
