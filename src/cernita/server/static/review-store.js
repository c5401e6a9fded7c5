// The page's copy of the list. It changes only by the server's replies, which come after the disk.

import { post } from "./base.js";

/** Without case, accents or punctuation: `Ta.Ri.` is `tari`, and `unita'` is `unità`. */
export const fold = (text) =>
  text.normalize("NFKD").replace(/[\p{M}.]/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();

export const store = {
  name: "",
  language: "",
  /** By preferred term. */
  concepts: new Map(),
  /** By any term. */
  conceptOf: new Map(),
  /** The steps that this tab can undo and redo. Another tab's steps are that tab's to undo. */
  done: [],
  undone: [],
  /** Called with the concepts that a reply brought, and whether they are the whole list. */
  onChange: () => {},
};

const seen = { edition: "", revision: 0 };
let queue = Promise.resolve();

/** One request at a time, so that quick keys are decided in their order. */
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export const catchUp = async () => take(await post("concepts", seen));

export async function decide(action) {
  const reply = await post("decide", { ...seen, ...action });
  take(reply);
  return reply.step;
}

function take(reply) {
  const isWhole = !reply.stale;
  Object.assign(seen, { edition: reply.edition, revision: reply.revision });
  if (isWhole) {
    Object.assign(store, { name: reply.name, language: reply.language, done: reply.history, undone: [] });
    store.concepts.clear();
    store.conceptOf.clear();
  } else if (!reply.stale.length) {
    return;
  }
  for (const term of reply.stale ?? []) {
    if (store.concepts.has(term)) store.concepts.get(term).isStale = true;
    store.concepts.delete(term);
    store.conceptOf.delete(term);
  }
  const fresh = reply.rows.map(asConcept);
  for (const concept of fresh) {
    store.concepts.set(concept.term, concept);
    for (const { term } of concept.variants) store.conceptOf.set(term, concept);
  }
  store.onChange(fresh, isWhole);
}

function asConcept(row) {
  const variants = row.variants.map(([term, written, frequency, isAcronym, isNew]) => (
    { term, written, frequency, isAcronym, isNew, key: fold(term) }
  ));
  const { term, written } = variants[0];
  const { rank, isOffshoot, frequency, documents, verdict, defined, alike } = row;
  const isNew = variants.some((variant) => variant.isNew);
  return { term, written, variants, rank, isOffshoot, frequency, documents, verdict, defined, alike, isNew, isStale: false };
}

export const byRank = (a, b) => a.rank - b.rank || a.isOffshoot - b.isOffshoot || (a.term < b.term ? -1 : 1);

export function suggestionsFor(concept) {
  if (!concept.alike.length || concept.verdict === "rejected") return [];
  const others = new Set(concept.alike.map((term) => store.conceptOf.get(term)));
  return [...others].filter((other) => other && other !== concept && other.verdict !== "rejected").sort(byRank);
}

export function matcher(query) {
  if (!query) return () => true;
  const words = fold(query).split(" ");
  return (concept) => concept.variants.some(({ key }) => words.every((word) => key.includes(word)));
}

export const isExactly = (concept, key) => concept.variants.some((variant) => variant.key === key);

const LONG_FUNCTION_WORD = /^(?:de|da|ne|su|a)(?:ll[aeo]?|gli)$/;
const stemsOf = (key) => key.split(" ").filter((word) => word.length > 3 && !LONG_FUNCTION_WORD.test(word)).map((word) => word.slice(0, -1));

/** The other concepts, the likeliest to merge with first: suggestions, then by the words in common. */
export function neighboursOf(concept) {
  const own = concept.variants.map(({ key }) => stemsOf(key));
  const mayShare = (other) => other.variants.some(({ key }) => own.some((stems) => stems.some((stem) => key.includes(stem))));
  const overlap = (ones, others) =>
    ones.filter((stem) => others.includes(stem)).length / new Set([...ones, ...others]).size + (ones[0] === others[0]) / 2 || 0;
  const suggested = suggestionsFor(concept);
  const score = (other) => {
    if (other.verdict === "rejected") return -1;
    if (suggested.includes(other)) return 2;
    return mayShare(other) ? Math.max(...other.variants.flatMap(({ key }) => own.map((stems) => overlap(stems, stemsOf(key))))) : 0;
  };
  return [...store.concepts.values()]
    .filter((other) => other.term !== concept.term)
    .map((other) => [score(other), other])
    .sort(([a, one], [b, other]) => b - a || byRank(one, other))
    .map(([, other]) => other);
}
