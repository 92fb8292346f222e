"""Every connection here is to this module's own server on loopback, and no name is ever really looked up."""

import contextlib
import datetime
import gzip
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from toolbox.sources.fetching import Fetcher, is_public_address
from toolbox.sources.source import UnreadableError


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.headers["Host"], self.path))
        _, route, *rest = self.path.split("/", 2)
        with contextlib.suppress(OSError):
            if route == "status":
                self.answer(int(rest[0]))
            elif route == "to":
                self.answer(302, Location=unquote(rest[0]))
            elif route == "loop":
                self.answer(302, Location="/loop")
            elif route == "zipped":
                self.answer(200, gzip.compress(b"a" * int(rest[0])), **{"Content-Encoding": "gzip"})
            elif route == "cut":
                self.answer(200, b"half", **{"Content-Length": "100"})
            elif route == "drip":
                self.wfile.write(b"HTTP/1.0 200 OK\r\n" + (b"\r\n" if rest == ["body"] else b"Slow: "))
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b"a")
            else:
                self.answer(200, b"Sales rose.")

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.closing = [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://site.test:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture
def site():
    with serving() as server:
        yield server


def fetcher(**options):
    return Fetcher(**{"allow_private": True, "resolve": lambda host: ["127.0.0.1"], **options})


def failure(url, **options):
    with pytest.raises(UnreadableError) as caught:
        fetcher(**options).fetch(url)
    assert url in caught.value.message
    return caught.value.code


def test_a_redirect_is_followed_and_a_private_page_is_not_called_public(site):
    fetched = fetcher().fetch(f"{site.url}/to/%2Freport?year=2023")
    assert (fetched.data, fetched.url, fetched.public) == (b"Sales rose.", f"{site.url}/report?year=2023", False)


def test_a_private_address_is_refused_before_any_request(site):
    assert failure(f"{site.url}/report", allow_private=False) == "source_private_address"
    assert site.requests == []


def test_every_redirect_is_vetted(site):
    verdicts = iter([True, False])
    url = f"{site.url}/to/http://inside.test:{site.server_port}/report"
    assert failure(url, allow_private=False, is_public=lambda address: next(verdicts)) == "source_private_address"
    assert len(site.requests) == 1


def test_one_private_address_among_several_is_enough_to_refuse(site):
    verdicts = iter([True, False])
    options = {"resolve": lambda host: ["127.0.0.1"] * 2, "is_public": lambda address: next(verdicts)}
    assert failure(site.url, allow_private=False, **options) == "source_private_address"


def test_the_connection_goes_to_the_address_that_was_vetted(site):
    asked = []

    def resolve(host):
        asked.append(host)
        return ["127.0.0.1"]

    assert fetcher(allow_private=False, resolve=resolve, is_public=lambda address: True).fetch(site.url).public
    assert asked == ["site.test"]
    assert site.requests == [(f"site.test:{site.server_port}", "/")]


def test_which_addresses_are_public():
    """Only classifies text; nothing is contacted."""
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fd00::1"
    )
    wrapped = "::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [address for address in f"{private} {wrapped}".split() if is_public_address(address)] == []
    assert all(map(is_public_address, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("url", ["ftp://site.test/a", "file:///report.pdf", "report.pdf", "http://", "http://[bad"])
def test_only_web_addresses_are_fetched(url):
    assert failure(url, resolve=lambda host: []) == "source_bad_url"


def test_a_password_in_a_link_is_refused_and_not_repeated(site):
    with pytest.raises(UnreadableError, match="user name or password") as caught:
        fetcher().fetch(site.url.replace("//", "//ann:hunter2@"))
    assert "hunter2" not in caught.value.message


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/status/401", "source_sign_in"),
        ("/to/%2Flogin", "source_sign_in"),
        ("/status/403", "source_forbidden"),
        ("/status/404", "source_missing"),
        ("/status/503", "source_http_error"),
        ("/loop", "source_too_many_redirects"),
        ("/to/file:///report.pdf", "source_bad_url"),
        ("/cut", "source_unreachable"),
    ],
)
def test_each_failure_has_its_name(site, path, code):
    assert failure(site.url + path) == code


def test_an_unknown_site():
    assert failure("http://site.test/", resolve=lambda host: []) == "source_unreachable"


def test_the_size_limit_counts_after_decompression(site):
    assert fetcher(size_limit=100_000).fetch(f"{site.url}/zipped/100000").data == b"a" * 100_000
    assert failure(f"{site.url}/zipped/100001", size_limit=100_000) == "source_too_large"


@pytest.mark.parametrize("part", ["headers", "body"])
def test_a_server_that_never_finishes_is_cut_off(site, part):
    assert failure(f"{site.url}/drip/{part}", time_limit=0.4) == "source_timeout"


def test_a_resolver_that_never_answers_is_cut_off(site):
    assert failure(site.url, time_limit=0.2, resolve=lambda host: site.closing.wait() and []) == "source_timeout"


def test_a_certificate_is_checked_against_the_name_and_not_the_address(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=site.test"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("site.test")]), critical=False)
    pem, file = serialization.Encoding.PEM, tmp_path / "site.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    with serving(tls) as site:
        assert failure(site.url) == "source_unreachable"
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        assert fetcher().fetch(site.url).data == b"Sales rose."
        with pytest.raises(UnreadableError, match="certificate"):
            fetcher().fetch(site.url.replace("site.test", "other.test"))
        assert failure(f"{site.url}/drip/body", time_limit=0.6) == "source_timeout"
