import json
from datetime import date

import pytest

from tests.toolbox.sources.making import read, said
from tests.toolbox.sources.test_html import STORY
from toolbox.sources.reading import read_source
from toolbox.sources.source import Reach, UnreadableError

MENU = '<nav><a href="/">Home</a><a href="/news">Newsroom</a><a href="/jobs">Careers</a></nav>'
BANNER = '<div class="cookie-banner"><p>We use cookies to improve your visit.</p><a href="#">Accept all</a></div>'
CARDS = "".join(
    f'<div class="card"><a href="/{n}"><h3>{name}</h3></a><p>{blurb}</p><a href="/{n}">Learn more</a></div>'
    for n, (name, blurb) in enumerate(
        [("Tax", "Returns and planning."), ("Audit", "Statutory accounts."), ("Payroll", "Paid on time.")]
    )
)
SERVICES = f"""<h1>Accountants for small firms</h1>{STORY}<section id="services"><h2>What we do</h2>{CARDS}</section>
<h2>Offices</h2><ul><li><a href="/north">North</a><ul><li><a href="/l">Leeds</a></li></ul></li><li>South</li></ul>"""


def page(body, head="<title>Harrow and Finch</title>"):
    return f"<html><head>{head}</head><body>{MENU}<main>{body}</main>{BANNER}<footer>Small print</footer></body></html>"


def reach(html, level, elements=""):
    return read_source(html.encode(), "page.html", reach=Reach(level=level, elements=elements))


def linked_data(**thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def test_main_text_keeps_cards_and_lists_of_links_but_no_furniture():
    source = read(page(SERVICES))
    cards = [p.text for p in source.passages if p.role == "heading" and p.headings[-1:] == ("What we do",)]
    assert cards == ["Tax", "Audit", "Payroll"]
    items = [(p.text, p.depth) for p in source.passages if p.role == "item"]
    assert items == [("North", 0), ("Leeds", 1), ("South", 0)]
    assert not [word for word in ("Newsroom", "cookies", "Small print", "Learn more") if word in source.text]


def test_an_article_keeps_its_list_and_loses_its_teasers():
    loaves = '<p>They sell:</p><ul><li><a href="/r">Rye</a></li><li>Spelt</li></ul>'
    story = f"<article>{STORY}{loaves}{STORY.upper()}</article>"
    teasers = '<div><h3><a href="/a">Ten cakes to try before winter</a></h3></div>'
    source = read(page(story + teasers, '<meta property="article:published_time" content="2024-03-05">'))
    assert [p.text for p in source.passages if p.role == "item"] == ["Rye", "Spelt"]
    assert "cakes" not in source.text


def test_a_closed_accordion_is_read_and_other_hidden_text_is_not():
    body = """<h1>Help</h1><div class="accordion"><h3><button>Delivery</button></h3>
    <div hidden>It takes two days.</div></div>
    <p hidden>Thank you for writing.</p><button>Send</button>"""
    assert said(read(page(body))) == ["Help", "Delivery", "It takes two days."]


def test_all_text_has_the_menus_too():
    text = reach(page(SERVICES), "all").text
    assert "Home Newsroom Careers" in text
    assert "Small print" in text


def test_chosen_elements_come_once_each_in_the_order_of_the_page():
    source = reach(page(SERVICES), "elements", "li, #services H3")
    assert said(source) == ["Tax", "Audit", "Payroll", "North", "Leeds", "South"]
    assert source.passages[-1].role == "item"


def test_paragraphs_only():
    assert said(reach(page("<h1>Tax</h1><p>We file it.</p><ul><li>Fast</li></ul>"), "paragraphs"))[0] == "We file it."
    assert "Fast" not in reach(page("<p>We file it.</p><ul><li>Fast</li></ul>"), "paragraphs").text


@pytest.mark.parametrize(
    ("selector", "code", "cause"),
    [
        ("", "bad_selector", "No elements were chosen"),
        ("h2[", "bad_selector", '"h2[" is not a selector'),
        ("p::before", "bad_selector", "is not a selector"),
        ("svg|a", "bad_selector", "is not a selector"),
        ("#prices", "source_no_match", 'no element that matches "#prices"'),
        ("title", "source_no_match", "no text in the elements"),
    ],
)
def test_a_selector_that_gives_nothing_says_why(selector, code, cause):
    with pytest.raises(UnreadableError) as raised:
        reach(page(SERVICES), "elements", selector)
    assert raised.value.code == code
    assert cause in raised.value.message


@pytest.mark.parametrize(
    "head",
    [
        """<title>Bread prices rise | The Crust</title><meta property="og:site_name" content="The Crust">
        <meta property="article:published_time" content="2024-03-05T23:30:00-08:00">""",
        linked_data(
            **{"@type": "NewsArticle"},
            headline="Bread prices rise",
            publisher={"name": "The Crust"},
            datePublished="2024-03-05",
        ),
    ],
)
def test_title_publisher_and_date_come_from_the_metadata(head):
    source = read(page(STORY, head))
    assert (source.title, source.publisher, source.published) == ("Bread prices rise", "The Crust", date(2024, 3, 5))


@pytest.mark.parametrize("stated", ["", "03/04/2024", "2024-13-45", "0001-01-01T00:00:00"])
def test_a_date_is_never_guessed(stated):
    head = f'<meta name="dc.date" content="{stated}"><script type="application/ld+json">{{broken</script>'
    source = read(page(f"{STORY}<p>Join us on 2024-06-01. © 2023 Crust Ltd</p>", head))
    assert (source.publisher, source.published) == (None, None)


def test_a_job_drawn_by_scripts_is_read_from_its_posting():
    job = linked_data(**{"@type": "JobPosting"}, description="<h2>Duties</h2><ul><li>Bake bread</li></ul>")
    assert said(read(f"<html><head>{job}</head><body><div id=root></div></body></html>")) == ["Duties", "Bake bread"]


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (
            "<h1>example.com</h1><p>Verifying you are human. This may take a moment.</p>",
            "source_forbidden",
            "automatic",
        ),
        ("<p>Please complete the CAPTCHA below.</p>", "source_forbidden", "automatic"),
        (f"<h1>Before you continue</h1>{STORY}", "source_forbidden", "cookies"),
        ("", "source_forbidden", "cookies"),
        ("<h1>Bread prices</h1><p>Please log in to view this page.</p>", "source_sign_in", "sign-in"),
        ("<h1>Oops! That page can’t be found.</h1><p>Try a search.</p>", "source_missing", "does not exist"),
        ("<h1>Baker</h1><p>This job is no longer available.</p>", "source_missing", "does not exist"),
        ("<noscript>You need to enable JavaScript to run this app.</noscript>", "source_textless", "scripts"),
        ("<p>Loading…</p><script></script>", "source_textless", "scripts"),
    ],
)
@pytest.mark.parametrize("level", ["main", "all"])
def test_a_wall_is_unreadable_with_its_reason(body, code, cause, level):
    with pytest.raises(UnreadableError) as raised:
        reach(page(body), level)
    assert raised.value.code == code
    assert cause in raised.value.message


@pytest.mark.parametrize(
    "body",
    [
        f"<h1>404 bakeries closed last year</h1>{STORY}",
        f"<h1>Access denied to flour, say bakers</h1>{STORY}",
        f"<h1>Bread</h1>{STORY}<p>Sign in to see your orders.</p>",
        "<h1>Contact</h1><p>We are at 4 Mill Lane, Leeds.</p>",
    ],
)
def test_a_page_that_only_resembles_a_wall_is_read(body):
    assert "Leeds" in read(page(body)).text
