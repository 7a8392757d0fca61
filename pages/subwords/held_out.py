"""Three vocabularies, learned once and measured on held-out text at every size."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from core.byte_pairs import Training, greedy, train
from core.symbols import BYTES, EVERY_BYTE
from core.vocabularies import Ranking, rank, recount
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN
from pages.subwords.texts import used_words
from ui.cache import prepare
from ui.scene import UnusableError
from ui.settings import Values
from ui.sliders import Count

SMALLEST, LARGEST = len(EVERY_BYTE), 5000
SIZES = (SMALLEST, *range(260, 400, 10), *range(400, 1000, 50), *range(1000, 2000, 100), *range(2000, LARGEST + 1, 250))
SIZE = Count("size", "Vocabulary V", 1000, SIZES, pace=200)
PARTS = 10  # the last of them is held out


class Score(NamedTuple):
    entries: int
    unknown: float
    length: int


@dataclass(frozen=True)
class Vocabularies:
    train: Counter[str]
    held_out: Counter[str]
    words: Ranking
    characters: Ranking
    run: Training
    share: float  # of the text, that is used

    def steps(self, size: int) -> int:
        return min(size - SMALLEST, len(self.run.merges))

    def scores(self, size: int) -> dict[str, Score]:
        steps, ranked = self.steps(size), {"word": self.words, "character": self.characters}
        scores = {kind: Score(r.entries(size), r.unknown_rate(size), r.length) for kind, r in ranked.items()}
        return scores | {"subword": Score(SMALLEST + steps, 0.0, self.run.held_out_lengths[steps])}


@prepare(DATA, COLUMN)
def vocabularies(s: Values) -> Vocabularies:
    words, share = used_words(s, BYTES)
    if len(words) < PARTS:
        raise UnusableError(f"A tenth of the text is held out, so it needs at least {PARTS} words. Use a longer text.")
    kept = len(words) - len(words) // PARTS
    seen, unseen = Counter(words[:kept]), Counter(words[kept:])
    return Vocabularies(
        seen,
        unseen,
        rank(recount(seen, str.split), recount(unseen, str.split)),
        rank(recount(seen, list), recount(unseen, list)),
        train(seen, BYTES, greedy(LARGEST - SMALLEST), held_out=unseen),
        share,
    )


def sizes_file(s: Values) -> pd.DataFrame:
    rows = [(size, kind, *score) for size in SIZES for kind, score in vocabularies(s).scores(size).items()]
    return pd.DataFrame(rows, columns=["size", "tokens are", "entries used", "unknown rate", "held-out tokens"])


def words_file(s: Values) -> pd.DataFrame:
    v = vocabularies(s)
    rows = [(word, v.train[word], v.held_out[word]) for word in v.train | v.held_out]
    return pd.DataFrame(rows, columns=["word", "training uses", "held-out uses"])
