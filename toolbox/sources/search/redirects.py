"""Search engines wrap some results in links of their own, which expire and say nothing of the page."""

import re
from urllib.parse import parse_qs, urlsplit

from toolbox.sources.addresses import is_web_address

_WRAPPER = re.compile(
    r"""(?:www\.)?google(?:\.\w{2,3}){1,2}/(?:goto|url)$
    | news\.google\.com/(?:rss/)?(?:articles|read)/
    | vertexaisearch\.cloud\.google\.com/grounding-api-redirect/
    | (?:www\.)?bing\.com/ck/a$
    | (?:html\.)?duckduckgo\.com/l/?$
    | (?:www\.)?baidu\.com/link$
    | r\.search\.yahoo\.com/""",
    re.VERBOSE,
)
_TARGET_FIELDS = ("url", "q", "uddg")


def is_wrapper(url: str) -> bool:
    parts = urlsplit(url)
    return _WRAPPER.match(f"{parts.hostname}{parts.path}") is not None


def unwrapped(url: str) -> str:
    """The page's own address where the wrapper spells it out. An opaque one has to be followed."""
    if not is_web_address(url) or not is_wrapper(url):
        return url
    fields = parse_qs(urlsplit(url).query)
    return next((value for name in _TARGET_FIELDS for value in fields.get(name, ()) if is_web_address(value)), url)
