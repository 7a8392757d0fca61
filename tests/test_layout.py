import re

from benchmarks.harness import ROOT


def imports(folder):
    source = "\n".join(file.read_text(encoding="utf-8") for file in (ROOT / folder).rglob("*.py"))
    return set(re.findall(r"^\s*(?:import|from) (\w+)", source, flags=re.MULTILINE))


def test_core_knows_nothing_of_the_screen():
    assert "numpy" in imports("core")
    assert not imports("core") & {"streamlit", "plotly", "ui", "pages"}


def test_the_frame_knows_no_lesson():
    assert "pages" not in imports("ui")
