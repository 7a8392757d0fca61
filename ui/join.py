"""The Join page, to put on the projector. It exists only when other people can reach the server."""

from html import escape

import streamlit as st

from ui.classroom import home_at, join_origin, who_can_join
from ui.qr import qr_picture
from ui.text import ASSETS

STYLE = (ASSETS / "join.css").read_text(encoding="utf-8")


def join_page() -> None:
    address = home_at(join_origin())
    st.html(f"<style>{STYLE}</style>")
    st.html(
        f"""<section class="join" style="--letters: {len(address)}">
            <img alt="The address as a QR code" src="{escape(qr_picture(address))}">
            <div>
                <h1>Join the class</h1>
                <p>Scan the code, or type this into your browser:</p>
                <a href="{escape(address)}">{escape(address)}</a>
                <p class="join-note">{who_can_join()}</p>
            </div>
        </section>"""
    )


def join_pages() -> list[st.Page]:
    return [st.Page(join_page, title="Join", icon=":material/qr_code_2:", url_path="join")] if join_origin() else []
