"""The standalone scripts: each counts the pairs, weighs them, and finds the vectors."""

from textwrap import dedent

from core.cooccurrence import RunningText
from core.embedding import MOST_DIMENSIONS
from pages.embeddings.space import Space
from ui.script import Script, script

WEIGHTS = """\
# tokens is the text, with words numbered from the commonest. −1 is a rare word, or a gap between texts.
counts = np.zeros(shape)
for gap in range(1, window + 1):
    for i, j in (tokens[:-gap], tokens[gap:]), (tokens[gap:], tokens[:-gap]):
        keep = (i >= 0) & (j >= 0) & (j < shape[1])
        np.add.at(counts, (i[keep], j[keep]), 1.0)
chance = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1)
M = np.log(np.divide(counts, chance, out=np.ones(shape), where=counts > chance))
"""
VECTORS = f"""\
_, C = eigh(M.T @ M, subset_by_index=(max(0, shape[1] - {MOST_DIMENSIONS}), shape[1] - 1))
C = C[:, ::-1][:, :dimension]  # the first right singular vectors of M
W = M @ C
W[np.abs(W) < 1e-9] = 0
units = normalize(W)
"""
IMPORTS = "from scipy.linalg import eigh\nfrom sklearn.preprocessing import normalize\n"


def weights_script(text: RunningText, window: int, body: str, imports: str = "", **values: object) -> Script:
    """`body` may use `counts` and `M`."""
    shape = len(text.words), text.contexts
    return script(imports, WEIGHTS + dedent(body), tokens=text.tokens, shape=shape, window=window, **values)


def vectors_script(space: Space, ending: str, imports: str = "", **values: object) -> Script:
    """`ending` may also use `W`, `C` and `units`."""
    body = VECTORS + dedent(ending)
    return weights_script(space.text, space.window, body, IMPORTS + imports, dimension=space.dimension, **values)


def pair_script(space: Space, pair: list[int], errors: bool = True) -> Script:
    ending = """
        print("cosine-one-hot", float(pair[0] == pair[1]))
        for name, rows in ("counts", counts), ("ppmi", M), ("vectors", W):
            x, y = rows[pair]
            if x.any() and y.any():
                print(f"cosine-{name}", x @ y / (np.linalg.norm(x) * np.linalg.norm(y)))
    """
    error = 'print("error", np.sum((M - W @ C.T) ** 2))\nprint("total", np.sum(M**2))'
    return vectors_script(space, dedent(ending) + error * errors, pair=pair)
