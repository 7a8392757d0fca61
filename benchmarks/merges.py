"""Time 1,000 merges on 2 MB of Austen, from raw text: python -m benchmarks.merges"""

import time
from collections import Counter

from core.byte_pairs import greedy, train
from core.corpora import read_austen
from core.symbols import BYTES, LETTERS

if __name__ == "__main__":
    text = "\n".join(chapter.text for chapter in read_austen())[: 2 * 2**20]
    for name, spelling in {"bytes": BYTES, "letters": LETTERS}.items():
        start = time.process_time()
        run = train(Counter(spelling.words(text)), spelling, greedy(1000))
        print(f"{len(run.merges):,} merges from {name}: {time.process_time() - start:.2f} s of CPU")
