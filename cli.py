"""The `argmin-lab` command. It turns its options into Streamlit's, which ui/classroom.py reads back."""

import argparse
import os
import re
import socket
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import psutil
from streamlit.web import cli

HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*"
# The names of interfaces that lead to a container, a virtual machine or a VPN, and so to no classroom.
VIRTUAL = re.compile(r"docker|podman|br-|bridge|veth|vir|vm|vbox|lx[cd]|u?tun|tap|wg|tailscale|zt|ppp|.*vpn", re.I)
NO_NETWORK = (
    "This machine has no IPv4 network address, so no class can reach it: "
    "connect to the room's network and start again, or name the address with --classroom ADDRESS."
)


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("it must be a whole number from 1 to 65535")
    return int(text)


def host_name(text: str) -> str:
    if not re.fullmatch(HOST, text.lower()) or text == "0.0.0.0":
        raise argparse.ArgumentTypeError("give this machine's IPv4 address or name alone, such as 192.168.1.20")
    return text.lower()


def public_url(text: str) -> SplitResult:
    match = re.fullmatch(rf"https?://{HOST}(?::(\d+))?(?:/[\w~-][\w.~-]*)*/?", text, re.I | re.ASCII)
    if not match or not 1 <= int(match[1] or 80) <= 65535:
        raise argparse.ArgumentTypeError("give the address that visitors open, such as https://example.edu/course")
    return urlsplit(text)


def network_addresses() -> list[str]:
    """This machine's addresses, the likeliest first. They are read from its interfaces: nothing is sent."""
    interfaces = sorted(psutil.net_if_addrs().items(), key=lambda item: bool(VIRTUAL.match(item[0])))
    found = [IPv4Address(each.address) for _, all_of in interfaces for each in all_of if each.family == socket.AF_INET]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def parse(words: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="argmin-lab", description="Run Argmin Lab, by default for this machine only.")
    parser.add_argument("--port", type=port_number, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom",
        nargs="?",
        const=True,
        type=host_name,
        metavar="ADDRESS",
        help="let in anyone on the local network, who joins at ADDRESS (default: this machine's likeliest)",
    )
    parser.add_argument(
        "--public-url",
        type=public_url,
        metavar="URL",
        help="run behind a reverse proxy that visitors reach at URL, such as https://example.edu/course",
    )
    return parser.parse_args(words)


def network_options(classroom: str | bool | None, public: SplitResult | None) -> list[str]:
    """Where to listen, and which names to answer to. The first name is the one that visitors are given."""
    if not (classroom or public):
        return []
    own = network_addresses() if classroom else []
    names = [name for name in (public and public.hostname, classroom, *own) if isinstance(name, str)]
    if not names:
        raise SystemExit(NO_NETWORK)
    if isinstance(classroom, str) and re.fullmatch(r"[\d.]+", classroom) and classroom not in own:
        print(f"{classroom} is not among this machine's network addresses ({', '.join(own) or 'none'}): check it.")
    return [
        *(["--server.address=0.0.0.0"] if classroom else []),
        *([f"--server.baseUrlPath={public.path.strip('/')}"] if public else []),
        *(f"--server.allowedHosts={name}" for name in dict.fromkeys([*names, "localhost", "127.0.0.1"])),
        f"--browser.serverAddress={names[0]}",
        "--logger.hideWelcomeMessage=true",  # ui/startup.py prints its own
    ]


def main() -> None:
    arguments = parse()
    public = arguments.public_url
    os.environ["ARGMIN_PUBLIC_ORIGIN"] = f"{public.scheme}://{public.netloc.lower()}" if public else ""

    # Streamlit's own `run` is what finds the .streamlit/config.toml beside app.py.
    command = ["run", str(Path(__file__).with_name("app.py")), *network_options(arguments.classroom, public)]
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    cli.main(command, prog_name="streamlit")


if __name__ == "__main__":
    main()
