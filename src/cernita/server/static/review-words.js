// Everything that the review page says, in English and Italian.

const plural = (one, many) => (count) => `${number(count)} ${count === 1 ? one : many}`;

const WORDS = {
  otherLanguage: ["IT", "EN"],
  switchLanguage: ["IT: passa all'italiano", "EN: switch to English"],
  theme: ["Switch between light and dark", "Passa dal tema chiaro a quello scuro"],
  help: ["Keyboard shortcuts", "Scorciatoie da tastiera"],
  concepts: ["Concepts", "Concetti"],
  chosen: ["Selected concept", "Concetto selezionato"],
  decide: ["Decide", "Decidi"],
  show: ["Show", "Mostra"],
  search: ["Search terms", "Cerca termini"],
  filter: ["Filter", "Filtro"],
  sort: ["Order", "Ordine"],
  markAll: ["Select all that are listed", "Seleziona tutto l'elenco"],
  usesColumn: ["Uses", "Usi"],

  pendingTab: ["To review", "Da rivedere"],
  newTab: ["New", "Nuovi"],
  acceptedTab: ["Accepted", "Accettati"],
  rejectedTab: ["Rejected", "Scartati"],
  allTab: ["All", "Tutti"],
  anyFilter: ["No filter", "Nessun filtro"],
  alikeFilter: ["Likely merges", "Forse da unire"],
  variantsFilter: ["With variants", "Con varianti"],
  definedFilter: ["Defined", "Con definizione"],
  acronymsFilter: ["Acronyms", "Sigle"],
  wordFilter: ["One word", "Una sola parola"],
  onceFilter: ["Used once", "Usati una volta"],
  absentFilter: ["Not found", "Non trovati"],
  rankOrder: ["By rank", "Rilevanza"],
  usesOrder: ["By uses", "Frequenza"],
  termOrder: ["A to Z", "Alfabetico"],

  accept: ["Accept", "Accetta"],
  reject: ["Reject", "Scarta"],
  reset: ["Reopen", "Riapri"],
  merge: ["Merge", "Unisci"],
  split: ["Split", "Separa"],
  prefer: ["Prefer", "Preferisci"],
  preferTitle: ["Preferred form", "Forma preferita"],
  define: ["Define", "Definisci"],
  add: ["Add term", "Aggiungi"],
  export: ["Export", "Esporta"],
  undo: ["Undo", "Annulla"],
  redo: ["Redo", "Ripeti"],
  save: ["Save", "Salva"],
  close: ["Close", "Chiudi"],

  acceptDone: ["accepted", "accettazione di"],
  rejectDone: ["rejected", "scarto di"],
  resetDone: ["reopened", "riapertura di"],
  mergeDone: ["merged into", "unione in"],
  splitDone: ["split off", "separazione di"],
  dropDone: ["rejected the variant", "scarto della variante"],
  preferDone: ["preferred", "preferenza per"],
  defineDone: ["defined", "definizione di"],
  addDone: ["added", "aggiunta di"],
  undoDone: ["restored", "ripristino di"],
  saving: ["Saving…", "Salvataggio…"],
  saved: ["Saved", "Salvato"],
  undone: ["Undone", "Annullato"],
  exporting: ["Preparing the file…", "Preparazione del file…"],
  exported: ["Exported", "Esportato"],
  welcome: ["Each decision is saved as you make it. Press ? for the keys.", "Ogni decisione è salvata subito. Premi ? per i tasti."],
  notSaved: ["Not saved", "Non salvato"],
  failed: ["That did not work", "Operazione non riuscita"],
  unreachable: ["the server does not answer. Start cernita review again, then carry on here.", "il server non risponde. Riavvia cernita review, poi continua da qui."],
  conflict: ["this was changed in another tab or by a rebuild. The list is now up to date.", "è stato modificato in un'altra scheda o da una rigenerazione. Ora l'elenco è aggiornato."],

  accepted: ["accepted", "accettato"],
  rejected: ["rejected", "scartato"],
  new: ["new", "nuovo"],
  defined: ["defined", "definito"],
  acronym: ["acronym", "sigla"],
  absent: ["not found", "non trovato"],
  mergeHint: ["merge?", "unire?"],
  rank: ["Rank", "Posizione"],
  definition: ["Definition", "Definizione"],
  ownDefinition: ["Written in review", "Scritta in revisione"],
  variants: ["Variants", "Varianti"],
  contexts: ["In context", "Nel contesto"],
  suggestions: ["The same concept? Merge with", "Stesso concetto? Unisci a"],
  noMatch: ["No concept matches.", "Nessun concetto corrisponde."],
  allDone: ["Nothing is left to review. Press E to export.", "Non resta nulla da rivedere. Premi E per esportare."],
  bulkHint: ["The commands act on the selection. Esc clears it.", "I comandi agiscono sulla selezione. Esc la toglie."],
  conceptCount: [plural("concept", "concepts"), plural("concetto", "concetti")],
  markedCount: [plural("selected", "selected"), plural("selezionato", "selezionati")],
  useCount: [plural("use", "uses"), plural("uso", "usi")],
  documentCount: [plural("document", "documents"), plural("documento", "documenti")],
  progress: [(done, all) => `${number(done)} of ${number(all)} reviewed`, (done, all) => `${number(done)} su ${number(all)} rivisti`],
  quoted: [(term) => `“${term}”`, (term) => `«${term}»`],

  mergeTitle: [(term) => `Merge ${term} with…`, (term) => `Unisci ${term} a…`],
  mergeAll: [(count) => `Merge ${count} into one?`, (count) => `Unire ${count} in uno solo?`],
  splitTitle: ["Which variants do not belong here?", "Quali varianti non vanno qui?"],
  asConcept: ["Make a concept", "Crea un concetto"],
  preferHint: ["Choose a variant, or type the form as it should be written", "Scegli una variante, o scrivi la forma corretta"],
  defineHint: ["Definition (Enter saves; Shift+Enter starts a line)", "Definizione (Invio salva; Maiusc+Invio va a capo)"],
  addTitle: ["Add a missed term", "Aggiungi un termine mancante"],
  term: ["Term", "Termine"],
  taken: [(term) => `This is a variant of ${term}: merge the two.`, (term) => `È una variante di ${term}: unisci i due concetti.`],
  acceptedOnly: ["Only accepted concepts (rejected ones are always left out)", "Solo i concetti accettati (quelli scartati sono sempre esclusi)"],
  tbx2Format: ["TBX, for OmegaT and other translation tools", "TBX, per OmegaT e altri strumenti di traduzione"],
  tbx3Format: ["TBX version 3", "TBX versione 3"],
  xlsxFormat: ["Excel workbook", "Cartella di Excel"],
  csvFormat: ["CSV", "CSV"],
  htmlFormat: ["Report to browse", "Rapporto da consultare"],
  ttlFormat: ["SKOS thesaurus", "Tesauro SKOS"],
  jsonFormat: ["JSON", "JSON"],
  jsonlFormat: ["Training data for cernita train", "Dati di addestramento per cernita train"],

  moveKeys: ["Previous and next concept", "Concetto precedente e successivo"],
  markKeys: ["Select, extend the selection, select all", "Seleziona, estendi la selezione, seleziona tutto"],
  tabKeys: ["Previous and next tab", "Scheda precedente e successiva"],
  suggestionKeys: ["Merge with a suggestion, or choose in a dialog", "Unisci a un suggerimento, o scegli in una finestra"],
  escapeKeys: ["Clear the selection, then the search", "Togli la selezione, poi la ricerca"],
};

const LANGUAGES = ["en", "it"];
const wanted = [localStorage.language, ...navigator.languages.map((tag) => tag.slice(0, 2))];
export let language = wanted.find((code) => LANGUAGES.includes(code)) ?? "en";
let numbers = new Intl.NumberFormat(language);

export const number = (value) => numbers.format(value);

export function say(key, ...values) {
  const words = WORDS[key][LANGUAGES.indexOf(language)];
  return typeof words === "string" ? words : words(...values);
}

export function switchLanguage() {
  language = localStorage.language = LANGUAGES.find((code) => code !== language);
  numbers = new Intl.NumberFormat(language);
}
