"""The page of `cernita serve`, in Chromium."""

import pytest
from playwright.sync_api import expect
from servers import serving_dictated

TEXT = (
    "😀😀 Porta l'umido 𝐱 all'isola ecologica. <img src=x onerror=alert(1)> <b>vetro</b>\n\n"
    "🗑 Vale per le utenze domestiche e non domestiche. Il vetro."
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving_dictated(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Fails on a script error, a breach of the content policy, or a request to anywhere else."""
    faults = []
    with browser.new_page() as page:
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(server.url)
        yield page
    assert faults == []


def find_terms(page, text):
    page.get_by_role("textbox", name="Text").fill(text)
    page.keyboard.press("Control+Enter")


def test_the_text_stays_text_and_a_click_explains_a_term(page):
    find_terms(page, TEXT)
    marks = page.locator("#marked mark")
    expect(marks).to_have_text(
        ["umido", "isola ecologica", "vetro", "utenze domestiche", "non domestiche", "vetro"]
    )
    assert page.locator("#marked").text_content() == TEXT
    expect(page.locator("#status")).to_have_text("5 terms, 6 mentions")
    marks.nth(1).click()
    expect(page.locator("#why h3")).to_have_text("isola ecologica")
    expect(page.locator("#why mark")).to_have_text("isola ecologica")
    expect(page.get_by_role("row", name="ecologica")).to_have_text("ecologica0.001.000.00")
    expect(page.locator("#why")).not_to_contain_text("has a gap")
    marks.nth(4).click()
    expect(page.locator("#why")).to_contain_text("has a gap")
    expect(page.locator("#why h3")).to_have_text("utenze non domestiche")
    expect(page.locator(".chosen")).to_have_text(["utenze", "non domestiche"])
    expect(page.locator("#why mark")).to_have_text(["utenze", "non domestiche"])
    page.locator("#terms").get_by_role("button", name="vetro").click()
    expect(page.locator("#why blockquote")).to_contain_text("<b>vetro</b>")
    assert page.locator("main img, main b").count() == 0


def test_the_keyboard_reaches_every_term(page):
    find_terms(page, "Il vetro. Le utenze domestiche e non domestiche.")
    expect(page.locator("#marked")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    for term in ("vetro", "utenze domestiche", "utenze non domestiche", "vetro"):
        expect(page.locator("#why h3")).to_have_text(term)
        page.keyboard.press("ArrowRight")


def test_what_goes_wrong_is_said(page):
    find_terms(page, " ")
    expect(page.get_by_role("alert")).to_have_text("Paste or type some text first.")
    find_terms(page, "Buongiorno.")
    expect(page.locator("#status")).to_have_text("No terms found")
    expect(page.get_by_role("alert")).to_be_hidden()
    find_terms(page, "Il vetro " + "x" * 5000)
    page.locator("#marked mark").click()
    expect(page.locator("#why")).to_contain_text("at most 5,000 can be explained")
    page.evaluate("text.value = 'x'.repeat(500001); form.requestSubmit(); text.value = ''")
    expect(page.get_by_role("alert")).to_contain_text("larger than the limit")


def test_the_theme_follows_the_system_until_it_is_chosen(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 20)")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 245, 241)")
