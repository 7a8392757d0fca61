"""The `argmin-lab` command."""

import argparse
from pathlib import Path

from streamlit.web import cli


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("it must be a whole number from 1 to 65535")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="argmin-lab", description="Run Argmin Lab on this machine.")
    parser.add_argument("--port", type=port_number, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    # Streamlit's own `run` is what finds the .streamlit/config.toml beside app.py.
    command = ["run", str(Path(__file__).with_name("app.py"))]
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    cli.main(command, prog_name="streamlit")


if __name__ == "__main__":
    main()
