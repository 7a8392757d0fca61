"""The standalone scripts. All but the one for thousands of merges train, in the plainest way."""

from textwrap import dedent

import numpy as np

from pages.subwords.held_out import SIZE, vocabularies
from pages.subwords.texts import START, words_of
from ui.script import Script, script
from ui.settings import Values

SPELL = {
    "letters": r'[b"\xff" if c == " " else c.encode() for c in word]  # the byte FF stands for </w>',
    "bytes": "[bytes([b]) for b in word.encode()]",
}
TRAINING = """
def spell(word):
    return {spell}

def cut(tokens, merges):
    for left, right in merges:
        i = 0
        while left in tokens[i:-1]:
            i = tokens.index(left, i) + 1
            if tokens[i] == right:
                tokens[i - 1 : i + 1] = [left + right]
    return tokens

def train(rows):  # each merge takes a row of the table, and 0 is the top. Slow on a novel, but plain
    text, merges = [spell(word) for word in words], []
    while True:
        counts = {{}}
        for tokens, n in zip(text, uses):
            for pair in zip(tokens, tokens[1:]):
                counts[pair] = counts.get(pair, 0) + n
        if len(merges) == len(rows):
            return merges, counts, sum(n * len(tokens) for tokens, n in zip(text, uses))
        table = sorted(counts, key=counts.get, reverse=True)  # a tie goes to the first seen
        merges.append(table[rows[len(merges)]])
        text = [cut(tokens, merges[-1:]) for tokens in text]

"""
LONGEST_LIST = 100  # a longer one becomes an array, which may go in a file


def training_script(s: Values, ending: str, **values: object) -> Script:
    """`ending` may use `spell`, `cut` and `train`."""
    counts = words_of(s).counts
    pack = list if len(counts) <= LONGEST_LIST else np.array
    body = TRAINING.format(spell=SPELL[s[START]]) + dedent(ending)
    return script("", body, words=pack(list(counts)), uses=pack(list(counts.values())), **values)


def held_out_script(s: Values) -> Script:
    body = """
        # Each different word is used `train` times in training, and `test` times in the held-out text.
        for name, cut in {"word": str.split, "character": list}.items():
            seen, unseen = {}, {}
            for word, n, m in zip(words.tolist(), train, test):
                for token in cut(word):
                    seen[token], unseen[token] = seen.get(token, 0) + n, unseen.get(token, 0) + m
            known = sorted(filter(seen.get, seen), key=seen.get, reverse=True)[: size - 1]  # and UNK
            print(f"{name}-tokens", sum(unseen.values()))
            print(f"{name}-unknown", 1 - sum(unseen[token] for token in known) / sum(unseen.values()))

        # The merges are replayed here, not learned. The script of “Greedy merges” learns them.
        # Tokens 0 to 255 are the bytes, and each merge of two tokens makes the next.
        made = {tuple(pair): number for number, pair in enumerate(merges.tolist(), 256)}

        def length(word):
            tokens = list(word.encode())
            while found := [(made[p], i) for i, p in enumerate(zip(tokens, tokens[1:])) if p in made]:
                number, i = min(found)  # the earliest merge, leftmost first
                tokens[i : i + 2] = [number]
            return len(tokens)

        lengths = np.array([length(word) for word in words.tolist()])
        print("tokens", lengths @ train)
        print("subword-tokens", lengths @ test)
    """
    v = vocabularies(s)
    words, steps = list(v.train | v.held_out), v.steps(s[SIZE])
    number_of = {token: number for number, token in enumerate(v.run.vocabulary(steps))}
    merges = np.array([[number_of[left], number_of[right]] for left, right in v.run.merges[:steps]], dtype=int)
    train, test = (np.array([counts[word] for word in words]) for counts in (v.train, v.held_out))
    return script("", body, size=s[SIZE], words=np.array(words), train=train, test=test, merges=merges)
