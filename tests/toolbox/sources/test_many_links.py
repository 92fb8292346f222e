import threading
import time

import pytest

from tests.support.site import Site
from toolbox.sources.addresses import links_in
from toolbox.sources.courtesy import Courtesy, read_all
from toolbox.sources.fetching import Fetcher
from toolbox.sources.source import Unreadable, UnreadableError


@pytest.mark.parametrize(
    ("pasted", "links"),
    [
        ("1. https://a.example/x.\r\n2. <https://b.example>", ["https://a.example/x", "https://b.example"]),
        ("Booking.com\thttps://a.example\tb.example", ["https://a.example", "https://b.example"]),
        ("https://a.example,https://b.example;https://a.example", ["https://a.example", "https://b.example"]),
        ("- [Report](https://a.example/Acme_(firm))", ["https://a.example/Acme_(firm)"]),
        ("https://a.example/web/https://b.example/?x=1,2", ["https://a.example/web/https://b.example/?x=1,2"]),
        ("annual report", ["annual", "report"]),
    ],
)
def test_links_are_found_in_a_list_however_it_was_copied(pasted, links):
    assert links_in(pasted) == links


def test_one_site_never_has_more_than_two_requests_at_once_and_results_keep_their_order():
    visiting, crowds, courtesy = [], [], Courtesy()

    def slow(_):
        visiting.append(threading.get_ident())
        crowds.append(len(visiting))
        time.sleep(0.6)
        visiting.pop()
        return b"page"

    with Site() as site:
        urls = [site.serve(f"/{number}", 404 if number == 1 else slow) for number in range(5)]
        results = list(read_all(urls, lambda url: courtesy.fetch(Fetcher(allow_private=True), url), str))
    assert max(crowds) <= 2
    assert [each.name if isinstance(each, Unreadable) else each.url for each in results] == urls
    assert "does not exist" in results[1].reason


def test_a_short_retry_after_is_obeyed_once():
    with Site() as site:
        answers = iter([(429, {"Retry-After": "0"}), b"page"])
        url = site.serve("/", lambda _: next(answers))
        assert Courtesy().fetch(Fetcher(allow_private=True), url).data == b"page"


@pytest.mark.parametrize(("pause", "visits"), [("0", 2), ("3600", 1)])
def test_a_site_that_stays_busy_is_unreadable(pause, visits):
    with Site() as site, pytest.raises(UnreadableError, match="HTTP 503"):
        Courtesy().fetch(Fetcher(allow_private=True), site.serve("/", (503, {"Retry-After": pause})))
    assert len(site.visits) == visits
