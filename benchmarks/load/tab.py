"""What one browser sends and receives, without the browser."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode, urlsplit

import aiohttp
import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState, ContextInfo
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates

from benchmarks.uploads import File
from ui.own import Medium
from ui.settings import Query

HOST = "class.test"  # only ever a header: frames for any name but this machine's are compressed, as in a room
CONNECTIONS = 6  # a browser's limit for one host


class ServerError(Exception):
    """The page would show a failure."""


@dataclass
class Tab:
    http: aiohttp.ClientSession
    site: str
    socket: aiohttp.ClientWebSocketResponse[bool] = field(init=False)
    inbox: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    pages: dict[str, str] = field(default_factory=dict)  # Streamlit's hash of each path
    tabs: str = ""  # the id of the latest row of tabs

    async def get(self, path: str, accept: str = "*/*") -> None:
        async with self.http.get(f"{self.site}/{path}", headers={"Accept": accept}, auto_decompress=False) as response:
            await response.read()

    async def post(self, route: str, body: bytes) -> bytes:
        async with self.http.post(f"{self.site}/api/{route}", data=body) as response:
            return await response.read()

    async def upload(self, medium: Medium, file: File) -> None:
        name, content = file
        manifest = msgspec.json.encode({"medium": medium, "files": [(name, len(content))]})
        await self.post("upload", manifest + b"\n" + content)

    async def connect(self) -> None:
        self.socket = await self.http.ws_connect(f"{self.site}/_stcore/stream", protocols=["streamlit"], max_msg_size=0)
        self.listening = asyncio.create_task(self.listen())

    async def listen(self) -> None:
        """All the time, since that is also what answers the server's pings."""
        async for received in self.socket:
            if received.type is aiohttp.WSMsgType.BINARY:
                self.inbox.put_nowait(received.data)
        self.inbox.put_nowait(b"")

    async def rerun(self, path: str, query: Query, widgets: Iterable[WidgetState] = ()) -> list[Element]:
        """Have Streamlit run the page at this link, and give what it drew."""
        state = ClientState(
            query_string=urlencode(query, doseq=True),
            widget_states=WidgetStates(widgets=widgets),
            page_script_hash=self.pages.get(path, ""),
            page_name="" if path in self.pages else path,
            context_info=ContextInfo(timezone="UTC", locale="en-US", url=f"{self.site}/{path}", color_scheme="light"),
        )
        await self.socket.send_bytes(BackMsg(rerun_script=state).SerializeToString())
        drawn = []
        while received := await self.inbox.get():
            message = ForwardMsg.FromString(received)
            match message.WhichOneof("type"):
                case "delta":
                    drawn.append(message.delta.new_element)
                    self.tabs = message.delta.add_block.tab_container.id or self.tabs
                case "navigation" if not self.pages:
                    self.pages = {page.url_pathname: page.page_script_hash for page in message.navigation.app_pages}
                case "page_not_found":
                    raise ServerError(f"There is no page {path}.")
                case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    if any(element.HasField("exception") for element in drawn):
                        raise ServerError(f"The page {path} raised an exception.")
                    return drawn
        raise ServerError("The websocket was closed.")


@asynccontextmanager
async def new_tab(site: str, connections: int = CONNECTIONS) -> AsyncIterator[Tab]:
    """A browser with no cookie yet. It lets go of an idle connection before the server would."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=connections + 1, ssl=False, keepalive_timeout=3),  # one is the websocket
        cookie_jar=aiohttp.CookieJar(unsafe=True),  # or it would refuse cookies from 127.0.0.1
        headers={"Host": HOST, "Origin": f"{urlsplit(site).scheme}://{HOST}", "Accept-Encoding": "gzip"},
        raise_for_status=True,
    ) as http:
        yield Tab(http, site)
