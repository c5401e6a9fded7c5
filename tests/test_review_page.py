"""The page of `cernita review`, in Chromium."""

import re
from contextlib import contextmanager

import pytest
from lxml import etree
from playwright.sync_api import expect
from reviews import Reviewer, grouped, save
from servers import reviewing

from cernita.glossary.review.decisions import decisions_beside
from cernita.glossary.review.journal import Journal

# Defined terms are concepts with any model.
FIRST = """Definizioni

a) "umido": gli avanzi della cucina;

b) "organico": gli scarti che marciscono;

c) "bidone" o "cassonetto": il contenitore sulla strada;

d) "tassa sui rifiuti" (TARI): il tributo del servizio;

e) "sportello": il luogo delle domande;

f) "sacco": la busta grigia;
"""
SECOND = 'Definizioni\n\na) "ecovan": il furgone che gira;\n\nb) "sportelli": gli uffici aperti;\n'


@pytest.fixture
def opened(browser):
    """Fails on a script error, a breach of the content policy, or a request to anywhere else."""

    @contextmanager
    def open_page(server, locale="en-GB"):
        faults, own = [], (server.url, "blob:")
        with browser.new_page(locale=locale) as page:
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            page.goto(server.url)
            expect(page.locator("#detail h2")).to_be_visible()
            yield page
        assert faults == []

    return open_page


def press(page, *keys, then=None):
    for key in keys:
        page.keyboard.type(key[1:]) if key[0] == "'" else page.keyboard.press(key)
    if then:
        expect(page.locator("#status")).to_have_text(then)


def go_to(page, term):
    press(page, "/", f"'{term}", "Enter")
    expect(page.locator("#detail h2")).to_have_text(term)


def rows(page):
    return page.locator(".row .name")


def test_every_decision_survives_a_restart_and_a_rebuild(opened, cernita, tmp_path):
    folder, path = tmp_path / "acts", tmp_path / "glossary.json"
    folder.mkdir()
    (folder / "first.txt").write_text(FIRST)
    cernita("glossary", folder, "-o", path)
    with reviewing(path) as server, opened(server) as page:
        go_to(page, "umido")
        press(page, "m", "'organico", "Enter")
        expect(page.locator("#status")).to_contain_text("Saved: merged into")
        press(page, "p", "'frazione umida", "Enter", then="Saved: preferred “frazione umida”")
        press(page, "a", then="Saved: accepted “frazione umida”")
        go_to(page, "bidone")
        press(page, "s", "Enter", then="Saved: split off “cassonetto”")
        go_to(page, "tassa sui rifiuti")
        press(page, "p", "ArrowDown", "Enter", then="Saved: preferred “TARI”")
        press(page, "d")
        expect(page.locator("textarea")).to_have_value("il tributo del servizio")
        press(page, "' <b>comunale</b>", "Enter", then="Saved: defined “TARI”")
        go_to(page, "sportello")
        press(page, "r", then="Saved: rejected “sportello”")
        press(page, "n", "'compostiera", "Enter", then="Saved: added “compostiera”")
        go_to(page, "sacco")
        press(page, "r", then="Saved: rejected “sacco”")
    # The server was killed, and its successor can still undo the last step.
    with reviewing(path) as server, opened(server) as page:
        press(page, "u", then="Undone: rejected “sacco”")
        (folder / "second.txt").write_text(SECOND)
        cernita("glossary", folder, "-o", path, "-o", tmp_path / "glossary.tbx")
        page.reload()
        page.get_by_role("button", name="New").click()
        expect(rows(page).filter(has_text="ecovan")).to_be_visible()
        expect(rows(page).filter(has_text="sacco")).to_have_count(0)
        with page.expect_download() as download:
            press(page, "e", "Enter")
        exported = download.value.path().read_bytes()
    assert exported == (tmp_path / "glossary.tbx").read_bytes()
    entries = {
        each.findtext(".//term"): each for each in etree.fromstring(exported).iter("termEntry")
    }
    terms = {name: each.xpath(".//term/text()") for name, each in entries.items()}
    assert {"umido", "organico"} <= set(terms["frazione umida"])
    assert entries["frazione umida"].findtext("note").endswith("Accepted.")
    assert (terms["bidone"], terms["cassonetto"]) == (["bidone"], ["cassonetto"])
    assert terms["TARI"] == ["TARI", "tassa sui rifiuti"]
    assert entries["TARI"].findtext(".//descrip") == "il tributo del servizio <b>comunale</b>"
    assert {"compostiera", "sacco", "ecovan"} <= terms.keys()
    assert not {"sportello", "sportelli"} & {term for each in terms.values() for term in each}


def test_quick_keys_bulk_actions_and_suggestions_among_20000_concepts(opened, tmp_path):
    first = "eco-centro", "vetro|vetro e", "carta", "ecocentro", "legno", "olio", "pile"
    path = save(tmp_path / "glossary.json", grouped(*first, *(f"voce {n}" for n in range(20_000))))
    with reviewing(path) as server, opened(server) as page:
        assert rows(page).count() < 50
        with Journal(decisions_beside(path)).locked():  # No reply can come yet.
            press(page, "a", "s", "r", "a", "r", "1", then="Saving…")
            expect(page.locator(".row.accepted")).to_have_count(0)
        press(page, then="Saved: merged into “eco-centro”")
        press(
            page, *["Shift+ArrowDown"] * 3, "Shift+ArrowUp", "r", then="Saved: rejected 3 concepts"
        )
        press(page, "Control+z", then="Undone: rejected 3 concepts")
        press(page, "y", then="Saved: rejected 3 concepts")
        press(page, "End")
        expect(page.locator("#detail h2")).to_have_text("voce 19999")
        press(
            page, "/", "'voce 1999", "Enter", "Control+a", "a", then="Saved: accepted 12 concepts"
        )
    assert Reviewer(tmp_path).listing()[:8] == [
        *("+eco-centro|ecocentro", "+vetro", "-vetro e", "-carta", "-legno", "-olio", "-pile"),
        "voce 0",
    ]


def test_two_tabs_keep_each_others_decisions_and_a_failure_is_never_confirmed(opened, tmp_path):
    path = save(tmp_path / "glossary.json", grouped("vetro", "carta", "legno"))
    with reviewing(path) as server, opened(server) as one, opened(server) as other:
        press(one, "a", then="Saved: accepted “vetro”")
        press(other, "r")
        expect(other.get_by_role("alert")).to_contain_text("Not saved: this was changed in another")
        expect(other.locator("#detail .facts")).to_contain_text("accepted")
        press(other, "j", "r", then="Saved: rejected “carta”")
        press(one, "u", then="Undone: accepted “vetro”")
        server.process.kill()
        server.process.wait()
        press(other, "a")
        expect(other.get_by_role("alert")).to_contain_text("the server does not answer")
        expect(other.locator(".row.accepted").filter(has_text="legno")).to_have_count(0)
    assert Reviewer(tmp_path).listing() == ["vetro", "-carta", "legno"]


def test_italian_labels_and_text_that_stays_text(opened, tmp_path):
    term = "🙂 <img src=x onerror=alert(1)>"
    path = save(tmp_path / "glossary.json", grouped(term))
    with reviewing(path) as server, opened(server, "it-IT") as page:
        expect(page.locator("#detail mark")).to_have_text(term)
        page.get_by_role("button", name="Accetta", exact=True).click()
        expect(page.locator("#status")).to_contain_text(f"«{term}»")
        assert page.locator("main img").count() == 0
        for role in "button", "combobox", "searchbox", "checkbox", "listbox":
            assert page.get_by_role(role, name=re.compile(r"^$")).count() == 0
        page.get_by_role("button", name="switch to English").click()
        page.reload()
        expect(page.get_by_role("button", name="Reject", exact=True)).to_be_visible()
