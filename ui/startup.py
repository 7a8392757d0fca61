"""What happens once, when the server starts."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from ui.routes import compressed_plotly


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    threading.Thread(target=compressed_plotly, daemon=True).start()
    gc.freeze()  # the libraries' objects live forever; collections need not visit them
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        address = f"http://localhost:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"
        threading.Timer(0.5, webbrowser.open, [address]).start()
    yield
