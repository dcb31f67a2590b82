"""Every address here is a server of the test's own. Where one must count as public, 127.0.0.1 is declared so."""

import socket
import ssl

import pytest
import trustme
from loopback import Reply, page, redirect, require

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.http import addresses


@pytest.fixture
def inner(serve, monkeypatch):
    """A server at an address that is refused."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    try:
        return serve({"*": page("Intranet")}, "127.0.0.2")
    except OSError:
        require(False, "a second loopback address, 127.0.0.2")


def test_links_and_redirects_to_a_private_address_are_refused(robot, serve, inner, names):
    names["wiki.example"] = ["127.0.0.2"]
    targets = [
        f"{inner.url}/written",
        f"http://wiki.example:{inner.port}/named",
        f"http://2130706434:{inner.port}/number",
    ]
    site = serve({"/": page("Home", *targets, "/hop"), "/hop": redirect(f"{inner.url}/redirected")})
    assert robot.fetch(site.url, scope="web").outcomes["private address"] == 4
    assert "wiki.example is 127.0.0.2, which is not a public address" in robot.story(targets[1]).reason
    assert not inner.requests
    robot.fetch(site.url, scope="web", allow_private=True)
    assert sorted(inner.paths) == ["/named", "/number", "/redirected", "/written"]


def test_a_name_that_turns_private_the_second_time_is_refused(robot, serve, inner, names):
    names["turncoat.example"] = ["127.0.0.1", "127.0.0.2"]
    outer = serve({"/robots.txt": Reply("", 404), "/": page("Outer", f"http://turncoat.example:{inner.port}/")})
    site = serve({"/": page("Home", f"http://turncoat.example:{outer.port}/")})
    robot.fetch(site.url, scope="web")
    assert outer.paths == ["/"]
    assert robot.outcome(f"http://turncoat.example:{inner.port}/") == "private address"
    assert not inner.requests


def test_a_host_that_a_seed_names_is_allowed(robot, inner, names):
    names["wiki.example"] = ["127.0.0.2"]
    assert robot.fetch(f"http://wiki.example:{inner.port}/").pages == 1


def test_a_bad_certificate_is_a_failure_and_never_a_downgrade(robot, serve):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    site = serve({"*": page("Home")}, tls=tls)
    report = robot.fetch(site.url)
    assert report.outcomes == {"bad certificate": 1}
    assert report.lost_seeds[f"{site.url}/"].startswith("TLS failed")
    assert robot.rows("SELECT url FROM urls") == [(f"{site.url}/",)]
    assert not site.requests


def test_https_works_with_the_authority_that_the_environment_names(robot, serve, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    site = serve({"*": page("Home")}, tls=tls)
    robot.run("gather", site.url, "--delay", 0, "--fetch-only", SSL_CERT_FILE=str(tmp_path / "authority.pem"))
    assert robot.pages == {f"{site.url}/"}


def test_unreachable_seeds_say_why(robot):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        refusing = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        report = robot.fetch(refusing, "http://unknown.example/")
    assert report.lost_seeds == {
        refusing: "connection refused",
        "http://unknown.example/": "the host name was not found",
    }


def test_the_environments_proxy_is_used_except_for_no_proxy(robot, serve, monkeypatch):
    proxy, direct = serve({"http://far.example/": page("Far")}), serve({"/": page("Near")})
    monkeypatch.setenv("http_proxy", f"http://ada:secret@{proxy.host}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert robot.fetch("http://far.example/", direct.url).pages == 2
    assert proxy.paths == ["http://far.example/robots.txt", "http://far.example/"]
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic YWRhOnNlY3JldA=="


def test_a_proxy_of_another_kind_is_an_error_that_keeps_its_password(robot, monkeypatch):
    monkeypatch.setenv("all_proxy", "socks5://ada:secret@proxy.example:1080")
    with pytest.raises(OntocrawlError, match="must name an HTTP proxy") as error:
        robot.fetch("http://far.example/")
    assert "secret" not in str(error.value)
