"""One HTML file that plays a reel with the stage's own modules, and asks for nothing else."""

import gzip
import json
import re
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path
from string import Template

import streamlit as st

from ui.palette import INKS, dark_colors
from ui.reel import Reel
from ui.stage_files import STAGE, STAGE_STYLE, compressed_plotly
from ui.text import ASSETS

THEME = {
    "primary": "primaryColor",
    "background": "backgroundColor",
    "secondary-background": "secondaryBackgroundColor",
    "text": "textColor",
    "border": "borderColor",
}


def base64(content: bytes) -> str:
    """This has no character that means anything in HTML, whatever it stands for."""
    return b64encode(content).decode()


def address_of(file: Path) -> str:
    """A module at a data: address has no folder, so it names its neighbors through the import map."""
    if file.suffix == ".woff2":
        return f"data:font/woff2;base64,{base64(file.read_bytes())}"
    source = re.sub(r'"\./([\w-]+\.js)"', r'"stage/\1"', file.read_text(encoding="utf-8"))
    source = re.sub(r'new URL\("([\w.-]+)", import\.meta\.url\)', r'new URL(import.meta.resolve("stage/\1"))', source)
    return f"data:text/javascript;base64,{base64(source.encode())}"


def colors(theme: str) -> str:
    """The variables that Streamlit would give the stage."""
    return "".join(f"--st-{name}-color: {st.get_option(f'theme.{theme}.{key}')};" for name, key in THEME.items())


@cache
def common_parts() -> dict[str, str]:
    files = [file for file in sorted(STAGE.iterdir()) if file.suffix in {".js", ".woff2"}]
    [font] = Path(st.__file__).parent.glob("static/**/SourceSansVF-Upright*.woff2")
    return {
        "imports": json.dumps({"imports": {f"stage/{file.name}": address_of(file) for file in files}}),
        "font": address_of(font),
        "light": colors("light"),
        "dark": colors("dark"),
        "style": STAGE_STYLE + (STAGE / "offline.css").read_text(encoding="utf-8"),
        "plotly": base64(compressed_plotly()),
    }


def offline_page(reel: Reel) -> str:
    lesson = reel.lesson
    config = {"lesson": lesson.path, "parameters": [], "framing": ["present"], "dark": dark_colors(), "inks": INKS}
    return Template((ASSETS / "offline.html").read_text(encoding="utf-8")).substitute(
        common_parts(),
        title=escape(lesson.text.title),
        view=escape(lesson.view_at(reel.order.query).label),
        question=escape(lesson.text.question),
        remark=escape(reel.remark),
        config=json.dumps(config),
        reel=base64(gzip.compress(reel.encode(), compresslevel=6)),
    )
