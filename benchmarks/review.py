"""How long the review page takes to answer, in Chromium, with 20,000 concepts."""

import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from cernita.export.glossary_json import to_json
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant, concept_id

CONCEPTS = 20_000
# From the key to the first frame after the page has confirmed it.
TIMED_KEY = """async ([key, ctrlKey]) => {
  const start = performance.now();
  const event = new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true });
  document.activeElement.dispatchEvent(event);
  const status = document.getElementById("status");
  while (status.value.endsWith("…")) await new Promise((done) => setTimeout(done, 1));
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def made_up() -> Glossary:
    rng = random.Random(0)
    syllables = [consonant + vowel for consonant in "cdlmnprst" for vowel in "aeio"]
    words = ["".join(rng.choices(syllables, k=4)) for _ in range(3000)]
    stems = sorted({" di ".join(rng.sample(words, 2)) for _ in range(2 * CONCEPTS)})
    concepts = []
    for rank, stem in enumerate(rng.sample(stems, CONCEPTS), 1):
        terms = [stem + "to", stem + "ti"][: 1 + rank % 2]
        variants = tuple(Variant(term, term, 1, 1) for term in terms)
        texts = (" ".join([terms[0], *rng.sample(words, 20)]) for _ in range(3))
        contexts = tuple(Passage("doc", 1, text, ((0, len(terms[0])),)) for text in texts)
        concepts.append(Concept(concept_id(terms[0]), rank, terms[0], 2, 1, variants, contexts))
    return Glossary("it", ("doc",), tuple(concepts))


def measure(url: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        page.wait_for_selector("figure")
        print(f"open the page: {page.evaluate('performance.now()'):.0f} ms")

        def report(name: str, key: str, times: int = 1) -> None:
            taken = [page.evaluate(TIMED_KEY, [key, False]) for _ in range(times)]
            print(f"{name}: median {statistics.median(taken):.0f} ms, most {max(taken):.0f} ms")

        report("move", "j", 20)
        report("accept one", "a", 30)
        page.evaluate(TIMED_KEY, ["a", True])
        report("accept all the rest", "a")
        page.keyboard.press("Home")
        report("reject one after that", "r", 30)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "glossary.json")
        path.write_bytes(to_json(made_up()))
        command = [sys.executable, "-m", "cernita", "review", str(path), "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                measure(re.search(r"http://\S+", server.stderr.readline())[0])
            finally:
                server.terminate()
