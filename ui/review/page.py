"""The page of a review: a card for each question, and the score."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from ui.lesson import Lesson
from ui.page import current_query, neighbors
from ui.readouts import significant
from ui.review.attempt import Attempt, fresh_seed
from ui.review.question import LONGEST_ANSWER, Question, Review
from ui.routes import api_root
from ui.text import ASSETS

PRECISION = {False: "To two decimals, or as a fraction", True: "A whole number"}
STYLE, LINK_WRITER = ((ASSETS / name).read_text(encoding="utf-8") for name in ("review.css", "review.js"))


def review_page(review: Review, part: str, page: st.Page, before: st.Page, after: st.Page | None) -> None:
    attempt = resumed(review)
    with st.container(key="review"):
        st.html(
            f'<style>{STYLE}</style><header class="question"><h1>Review: {escape(part)}</h1>'
            "<p>Work each one out by hand, in any order. Logs are natural.</p></header>"
            f'<p class="complaint" role="status">{escape(" ".join(attempt.complaints))}</p>'
        )
        for number, name in enumerate(attempt.questions, 1):
            card(attempt, number, name, review.by_name[name][0])
        with st.container(horizontal=True, vertical_alignment="center", key="score"):
            st.html(score(review, attempt))
            st.page_link(page, label="New numbers", icon=":material/casino:", query_params={"seed": str(fresh_seed())})
        neighbors(before, after)
        link = {"path": review.path, "query": attempt.query, "names": list(review.by_name)}
        st.components.v2.component("review_link", js=LINK_WRITER, isolate_styles=False)(data=link, key="review-link")


def resumed(review: Review) -> Attempt:
    """The link's attempt, with any answer that has not reached the link yet."""
    attempt, earlier = Attempt.at(review, current_query()), st.session_state.get(review.path)
    if earlier and (earlier.seed, list(earlier.questions)) == (attempt.seed, list(attempt.questions)):
        attempt.answers |= earlier.answers
        attempt.complaints = attempt.complaints or earlier.complaints
    st.session_state[review.path] = attempt
    return attempt


def card(attempt: Attempt, number: int, name: str, lesson: Lesson) -> None:
    question = attempt.questions[name]
    with st.container(border=True, key=f"question-{name}"):
        st.html(f"<h2>{number} · {escape(lesson.text.title)}</h2><p>{escape(question.ask)}</p>{table(question)}")
        place = st.empty()
        if name not in attempt.answers:
            with place.form(f"form-{attempt.seed}-{name}", border=False):
                answer_form(attempt, name)
        if name in attempt.answers:
            with place.container():
                verdict(question, attempt.answers[name], lesson)


def table(question: Question) -> str:
    def cell(value: float | str) -> str:
        return f"<td>{escape(value) if isinstance(value, str) else significant(value)}</td>"

    rows = [
        f'<tr><th scope="row">{escape(heading)}</th>{"".join(map(cell, row))}</tr>'
        for heading, row in question.given.items()
    ]
    return f"<table>{''.join(rows)}</table>" if rows else ""


def answer_form(attempt: Attempt, name: str) -> None:
    question, key = attempt.questions[name], f"answer-{attempt.seed}-{name}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if options := question.options:
            places = [str(place) for place in range(len(options))]
            text = st.radio("Choose one", places, None, lambda at: options[int(at)], key, horizontal=True) or ""
        else:
            text = st.text_input(PRECISION[question.whole], max_chars=LONGEST_ANSWER, key=key, autocomplete="off")
        submitted = st.form_submit_button("Check")
    if submitted and (reason := attempt.give(name, text)):
        st.html(f'<p class="complaint" role="alert">{escape(reason)}</p>')


def verdict(question: Question, text: str, lesson: Lesson) -> None:
    right, slip = question.accepts(text), question.slip
    said = question.options[int(text)] if question.options else text
    reply = slip.reply if slip and not right and question.agree(question.read(text), slip.value) else ""
    st.html(
        f'<div class="verdict" data-right="{int(right)}" role="status">'
        f"<p><b>{'Right' if right else 'Not quite'}.</b> You answered “{escape(said)}”. {escape(reply)}</p>"
        f"<p>{escape(question.solution)}</p></div>"
    )
    if not right:
        address = f"{api_root().removesuffix('/api')}/{lesson.path}?{urlencode(question.picture, True, safe=',')}"
        label = "See these numbers in the picture" if question.pictured else "See the picture, on other numbers"
        st.link_button(label, address, icon=":material/open_in_new:")


def score(review: Review, attempt: Attempt) -> str:
    asked, answered = len(attempt.questions), len(attempt.answers)
    if answered < asked:
        return f"<p>{answered} of {asked} answered. Your score comes after the last.</p>"
    weak = dict.fromkeys(review.by_name[name][0].text.title for name in attempt.missed)
    advice = f"Look again at: {', '.join(weak)}." if weak else "Go on, or try other numbers."
    return f'<p role="status"><b>{asked - len(attempt.missed)} of {asked} right.</b> {escape(advice)}</p>'
