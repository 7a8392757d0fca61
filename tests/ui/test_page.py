from streamlit.testing.v1 import AppTest

from ui.visitors import Visitor


def page_without_files():
    from dataclasses import replace

    import streamlit as st

    from pages.home import HOME
    from ui.page import lesson_body

    lesson = replace(HOME, views=[replace(view, downloads={}) for view in HOME.views])
    lesson_body(lesson, st.Page(print), {"First": lambda: None})


def test_a_lesson_with_no_files_in_or_out_has_no_tab_for_them(monkeypatch):
    monkeypatch.setattr("ui.page.stage", lambda *_: None)
    monkeypatch.setattr("ui.page.visitor_of", lambda _: Visitor())
    app = AppTest.from_function(page_without_files, default_timeout=60)
    app.query_params["data"] = "upload"
    assert not app.run().exception
    assert [tab.label for tab in app.tabs] == ["First", "Guided tour", "Challenge", "The math", "The code"]
