"""Large files to upload. They are drawn afresh for each run, so nothing is tuned to them."""

import io

import numpy as np
import pandas as pd
from PIL import Image

from core.corpora import CORPORA
from core.tables import FOLDER
from ui.drafts import Draft
from ui.own import Medium, Own

ROWS, CHARACTERS, PIXELS = 10_000, 1_000_000, (4000, 3000)
type File = tuple[str, bytes]


def table_file(rows: int = ROWS) -> File:
    """Six related numbers and a class, with gaps."""
    rng = np.random.default_rng()
    group = rng.integers(3, size=rows)
    x = (rng.normal(size=(3, 6))[group] * 1.5 + rng.normal(size=(rows, 6))) @ (np.eye(6) + rng.uniform(0, 0.5, (6, 6)))
    x[:, -1] += 2 * np.sin(x[:, 0])
    x[rng.random(x.shape) < 0.002] = np.nan
    table = pd.DataFrame(x.round(4), columns=list("abcdef")).assign(group=np.array(["red", "green", "blue"])[group])
    return "table.csv", table.to_csv(index=False).encode()


def text_file() -> File:
    """Austen's paragraphs, shuffled."""
    paragraphs = [each for chapter in CORPORA["austen"].documents for each in chapter.text.split("\n\n")]
    order = np.random.default_rng().permutation(len(paragraphs))
    return "text.txt", "\n\n".join(paragraphs[i] for i in order)[:CHARACTERS].encode()


def photo_file() -> File:
    """The course's photograph, turned and enlarged to a phone's size."""
    photo, file = Image.open(FOLDER / "coffee.png").convert("RGB"), io.BytesIO()
    photo.rotate(np.random.default_rng().uniform(0, 360)).resize(PIXELS).save(file, "JPEG")
    return "photo.jpg", file.getvalue()


def large_files(rows: int = ROWS) -> dict[Medium, File]:
    return {"table": table_file(rows), "text": text_file(), "photo": photo_file()}


def own_from(medium: Medium, file: File) -> Own:
    own = Draft(medium, (file,)).joined_to(Own())
    assert isinstance(own, Own), own
    return own
