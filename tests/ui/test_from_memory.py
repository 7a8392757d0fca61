import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from ui.from_memory import STREAMLIT_FILES, FromMemory
from ui.text import ASSETS

APP = FromMemory(PlainTextResponse("passed on"))
STAGE = "/api/stage/stage.js"


@pytest.mark.parametrize(
    ("host", "accepted", "encoding"),
    [("class.test", "gzip, br", "gzip"), ("class.test", "identity", None), ("localhost", "gzip", None)],
)
def test_a_file_comes_whole_and_compressed_only_across_a_network(host, accepted, encoding):
    response = TestClient(APP, f"http://{host}").get(STAGE, headers={"Accept-Encoding": accepted})
    assert response.content == (ASSETS / "stage" / "stage.js").read_bytes()
    assert response.headers.get("content-encoding") == encoding
    assert response.headers["content-type"] == "text/javascript"


def test_streamlits_files_are_kept_for_good_and_the_stages_are_checked():
    client, file = TestClient(APP), next(STREAMLIT_FILES.glob("css/index.*.css"))
    assert "immutable" in client.get(f"/static/css/{file.name}").headers["cache-control"]
    ours = client.get(STAGE)
    assert "cache-control" not in ours.headers
    assert client.get(STAGE, headers={"If-None-Match": ours.headers["etag"]}).status_code == 304
    assert client.get("/api/stage/dom.js", headers={"If-None-Match": ours.headers["etag"]}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/stage/none.js", "/api/stage/%2e%2e/glossary.js"])
def test_anything_else_is_passed_on(path):
    assert TestClient(APP).get(path).text == "passed on"
