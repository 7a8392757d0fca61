"""Who can reach this server, and at what address. cli.py sets the options that are read here."""

import os

import streamlit as st

THIS_MACHINE = ("localhost", "127.0.0.1")
OPEN = "Argmin Lab is open to the local network: anyone who can reach this computer can use it, with no password."
PROXIED = "Argmin Lab is behind a reverse proxy: anyone whom the proxy lets in can use it."


def is_classroom() -> bool:
    listens_everywhere = st.get_option("server.address") == "0.0.0.0"
    return bool(listens_everywhere and set(st.get_option("server.allowedHosts")) - set(THIS_MACHINE))


def origin_at(host: str) -> str:
    return f"http://{host}:{st.get_option('server.port')}"


def public_origin() -> str:
    """That of the reverse proxy, if there is one."""
    return os.environ.get("ARGMIN_PUBLIC_ORIGIN", "")


def join_origin() -> str:
    """What a link for other people starts with. It is empty when the server is for this machine only."""
    direct = origin_at(st.get_option("browser.serverAddress")) if is_classroom() else ""
    return public_origin() or direct


def home_at(origin: str) -> str:
    return f"{origin}/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def other_hosts() -> list[str]:
    taken = (*THIS_MACHINE, st.get_option("browser.serverAddress"))
    return [host for host in st.get_option("server.allowedHosts") if host not in taken]


def who_can_join() -> str:
    return OPEN if is_classroom() else PROXIED
