"""Argmin Lab: navigation and server set-up. Start it with `streamlit run app.py`."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages import COURSE, LESSONS
from pages.credits import credits_page
from pages.home import HOME
from pages.home.page import home_page
from pages.review import REVIEWS
from ui.course_routes import course_routes
from ui.from_memory import FromMemory
from ui.glossary_page import GLOSSARY, definition_route, glossary_page
from ui.guard import guards
from ui.head import Head
from ui.join import join_pages
from ui.latency import NoDelay
from ui.lectures.page import lecture_bar, lectures_page
from ui.lesson import Lesson
from ui.offline_route import offline_route
from ui.page import lesson_page, page_style
from ui.progress_marks import progress_marks
from ui.review.page import review_page
from ui.routes import routes
from ui.startup import lifespan
from ui.text import ASSETS
from ui.thumbnail import thumbnail_route
from ui.visitors import Attendance


def main() -> None:
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
    st.logo(ASSETS / "logo.svg", size="large")
    page_style()
    lecture_bar()

    def around(page: st.Page) -> tuple[st.Page, st.Page, st.Page | None]:
        in_order = [home, *(each for group in groups.values() for each in group)]
        here = in_order.index(page)
        return page, in_order[here - 1], next(iter(in_order[here + 1 :]), None)

    def review_of(part: str) -> st.Page:
        def run() -> None:
            review_page(REVIEWS[part], part, *around(groups[part][-1]))

        return st.Page(run, title=f"Review: {part}", icon=":material/quiz:", url_path=REVIEWS[part].path)

    def page_of(lesson: Lesson) -> st.Page:
        def run() -> None:
            lesson_page(lesson, *around(pages[lesson]))

        return st.Page(run, title=lesson.text.title, icon=f":material/{lesson.icon}:", url_path=lesson.path)

    pages = {lesson: page_of(lesson) for lesson in LESSONS if lesson is not HOME}
    home: st.Page = st.Page(lambda: home_page(home, pages), title=HOME.text.title, default=True)
    named: st.Page = st.Page(lambda: home_page(named, pages), title=home.title, url_path=HOME.path, visibility="hidden")
    groups = {part: [*(pages[lesson] for lesson in lessons), review_of(part)] for part, lessons in COURSE.items()}
    about = st.Page(credits_page, title="Data and credits", icon=":material/database:", url_path="data")
    glossary = st.Page(lambda: glossary_page(LESSONS), title="Glossary", icon=":material/book_2:", url_path=GLOSSARY)
    lectures = st.Page(lectures_page, title="Lectures", icon=":material/co_present:", url_path="lectures")
    page = st.navigation(
        {"": [home, named, *join_pages()], **groups, "More": [glossary, lectures, about]}, position="top"
    )
    st.set_page_config(page_title=f"{page.title} · Argmin Lab")
    page.run()
    progress_marks()


app = st.App(
    main,
    routes=[
        thumbnail_route(LESSONS),
        offline_route(LESSONS),
        definition_route(LESSONS),
        *course_routes(HOME, COURSE),
        *routes(LESSONS),
    ],
    middleware=[Middleware(NoDelay), *guards(), Middleware(FromMemory), Middleware(Attendance), Middleware(Head)],
    lifespan=partial(lifespan, lessons=LESSONS),
)
