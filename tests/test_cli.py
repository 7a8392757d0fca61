"""The command's options, and what keeps the network in its place."""

import socket
import sys
from types import SimpleNamespace

import pytest
from starlette.responses import Response
from starlette.testclient import TestClient

import cli
import start
from benchmarks.harness import ROOT
from benchmarks.proxy import SITE
from core.reading.limits import MOST_BYTES
from ui.guard import SameOrigin
from ui.store import MEGABYTE

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "en1": "169.254.3.4", "en0": "192.168.1.20"}


@pytest.fixture
def run(monkeypatch):
    """The options that Streamlit would be started with, on a machine with these interfaces."""

    def options(*words, interfaces=LAPTOP):
        six, commands = SimpleNamespace(family=socket.AF_INET6, address="fe80::1"), []
        found = {name: [six, SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
        monkeypatch.setattr(cli.psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(cli.cli, "main", lambda command, **_: commands.append(command))
        monkeypatch.setattr(sys, "argv", ["argmin-lab", *words])
        monkeypatch.setenv("ARGMIN_PUBLIC_ORIGIN", "")  # so that it is put back
        cli.main()
        pairs = [option.removeprefix("--").split("=") for option in commands[0][2:]]
        return {name: [value for other, value in pairs if other == name] for name, _ in pairs}

    return options


def test_without_a_flag_nothing_overrides_the_safeguards(run):
    assert run() == {}


def test_a_classroom_prefers_a_real_interface(run):
    options = run("--classroom")
    assert options["server.address"] == ["0.0.0.0"]
    assert options["browser.serverAddress"] == ["192.168.1.20"]
    assert options["server.allowedHosts"] == ["192.168.1.20", "172.17.0.1", "10.8.0.2", "localhost", "127.0.0.1"]


@pytest.mark.parametrize(("name", "doubted"), [("10.8.0.2", False), ("Teacher.local", False), ("192.168.1.2", True)])
def test_the_teacher_names_the_address(run, capsys, name, doubted):
    assert run("--classroom", name)["browser.serverAddress"] == [name.lower()]
    assert ("not among this machine's" in capsys.readouterr().out) == doubted


def test_a_machine_with_no_network_says_so(run):
    with pytest.raises(SystemExit, match="no IPv4 network address"):
        run("--classroom", interfaces={"lo": "127.0.0.1"})


def test_start_passes_the_flag_on(monkeypatch):
    commands = []
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(start, "install", lambda _: None)
    monkeypatch.setattr(start.os, "execv", lambda *_: None)
    monkeypatch.setattr(start.subprocess, "call", commands.append)
    start.main(["--classroom", "teacher.local"])
    assert commands == [[str(start.PYTHON), "cli.py", "--classroom", "teacher.local"]]


def test_a_public_address_opens_no_interface(run):
    options = run("--public-url", "https://Example.edu:8443/ml/course/")
    assert "server.address" not in options
    assert options["server.baseUrlPath"] == ["ml/course"]
    assert options["server.allowedHosts"] == ["example.edu", "localhost", "127.0.0.1"]
    assert cli.os.environ["ARGMIN_PUBLIC_ORIGIN"] == "https://example.edu:8443"


@pytest.mark.parametrize(
    "word",
    [f"--classroom={text}" for text in ("", "*", "0.0.0.0", "http://10.0.0.1", "10.0.0.1:80", "a b")]
    + [f"--public-url={text}" for text in ("a.test/b", "https://*", "https://a.test:99999", "https://a.test/b?c")]
    + [f"--public-url=https://{text}" for text in ("me@a.test", "a.test/../b", "a.test/{b}")],
)
def test_a_bad_address_gets_an_example(run, capsys, word):
    with pytest.raises(SystemExit):
        run(word)
    assert "such as" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("origin", "status"), [("http://a.test", 200), ("https://a.test", 200), ("://a.test", 403), ("null", 403)]
)
def test_only_an_origin_that_streamlit_takes_for_its_own_gets_through(origin, status):
    client = TestClient(SameOrigin(Response()), base_url="http://a.test")
    assert client.get("/", headers={"Origin": origin}).status_code == status


def test_the_docs_show_the_nginx_file_and_it_admits_the_largest_upload():
    site = SITE.read_text(encoding="utf-8")
    assert site in (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    assert f"client_max_body_size {MOST_BYTES // MEGABYTE + 1}m;" in site
