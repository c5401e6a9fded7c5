import pytest
from glossaries import STORED
from playwright.sync_api import expect

from cernita.export.glossary_json import read_glossary
from cernita.export.report import to_html
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant


def listing(*terms):
    concepts = []
    for rank, term in enumerate(terms, 1):
        context = Passage(term, 1, f"🙂 {term} qui", ((2, 2 + len(term)),))
        variants = (Variant(term.lower(), term, rank, 1),)
        concepts.append(Concept(f"c-{rank}", rank, term, rank, 1, variants, (context,)))
    return Glossary("it", ("doc",), tuple(concepts))


@pytest.fixture
def show(browser, tmp_path):
    """Open a glossary's report, which must log no error and ask for no other file."""
    page = browser.new_page()
    complaints, requests = [], set()
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.add(request.url))
    path = tmp_path / "report.html"

    def open_report(glossary):
        path.write_bytes(to_html(glossary))
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert (complaints, requests) == ([], {path.as_uri()})


def names(page):
    return page.locator(".name .clipped").all_text_contents()


def test_a_concept_shows_its_definition_variants_and_highlighted_contexts(show):
    page = show(read_glossary(STORED))
    assert page.text_content(".definition") == "l'area presidiataregolamento.pdf, p. 2"
    assert page.locator("#chart .bar").count() == 3
    page.click("#chart >> text=tassa sui rifiuti")
    page.reload()
    assert page.text_content("h2") == "tassa sui rifiuti"
    assert "TARI" in page.locator("mark").all_text_contents()
    page.keyboard.press("ArrowDown")
    assert page.text_content("h2") == "umido"
    page.click("[data-filter=acronyms]")
    assert names(page) == ["tassa sui rifiuti"]


def test_search_ignores_case_accents_and_punctuation(show):
    page = show(listing("unità di misura", "Ta.Ri.", "ente d’ambito"))
    for query, found in [
        ("UNITA", ["unità di misura"]),
        ("misura unitá", ["unità di misura"]),
        ("tari", ["Ta.Ri."]),
        ("d'ambito", ["ente d’ambito"]),
        ("vetro(", []),
    ]:
        page.fill("#search", query)
        assert names(page) == found
    assert page.text_content("#rows") == "No concept matches."


def test_columns_sort_both_ways(show):
    page = show(listing("vetro", "Èco", "carta", "Umido"))
    page.click("[data-sort=term]")
    assert names(page) == ["carta", "Èco", "Umido", "vetro"]
    page.click("[data-sort=term]")
    assert names(page) == ["vetro", "Umido", "Èco", "carta"]
    page.click("[data-sort=frequency]")
    assert names(page) == ["Umido", "carta", "Èco", "vetro"]


def test_document_text_stays_text(show):
    markup = "</script><!--<b>vetro</b> &amp; {{ 1 }}"
    page = show(listing(markup))
    assert page.text_content("h2") == page.text_content("mark") == markup
    assert page.locator("b").count() == 0


def test_twenty_thousand_concepts_need_only_the_rows_in_view(show):
    page = show(listing(*(f"termine {number}" for number in range(1, 20_001))))
    page.locator("#list").evaluate("list => { list.scrollTop = list.scrollHeight }")
    expect(page.locator(".name").last).to_have_text("termine 20000")
    assert page.locator(".row").count() < 40


def test_the_theme_follows_the_system_and_the_button(show):
    page = show(listing())
    assert page.text_content("#rows") == "This glossary has no concepts."
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 20)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 245, 241)")
