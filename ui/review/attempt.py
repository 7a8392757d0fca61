"""One go at a review. All of it is in the link: ?seed=7&ask=mse,slope&mse=2.5"""

import secrets
from dataclasses import dataclass, field

from ui.review.question import Question, Review
from ui.settings import BadValueError, Query, resolve, shorten
from ui.sliders import Seed

SEED = Seed("seed", "Seed", lambda _s: fresh_seed(), range(2**32))


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


@dataclass
class Attempt:
    seed: int
    questions: dict[str, Question]
    answers: dict[str, str] = field(default_factory=dict)  # as typed, by the question's name
    complaints: list[str] = field(default_factory=list)  # about the link

    @classmethod
    def at(cls, review: Review, query: Query) -> Attempt:
        s, complaints = resolve([SEED], query)
        names = [name for text in query.get("ask", []) for name in text.split(",") if name]
        if unknown := [name for name in names if name not in review.by_name]:
            complaints["ask"] = f"ask={shorten(','.join(unknown))} cannot be used: this review has no such question."
        names = [name for name in dict.fromkeys(names) if name in review.by_name] or review.mix(s[SEED])
        attempt = cls(s[SEED], {name: review.question(name, s[SEED]) for name in names}, {}, [*complaints.values()])
        if "seed" in query and "seed" not in complaints:  # or else they answer other numbers
            for name in names:
                if name in query and attempt.give(name, query[name][-1]):
                    attempt.complaints.append(f"{name}={shorten(query[name][-1])} cannot be read. Answer it again.")
        return attempt

    def give(self, name: str, text: str) -> str:
        """The first readable answer stands. For an unreadable one, this returns the reason."""
        try:
            self.questions[name].read(text)
        except BadValueError as reason:
            return str(reason)
        self.answers.setdefault(name, text.strip())
        return ""

    @property
    def missed(self) -> list[str]:
        return [name for name, text in self.answers.items() if not self.questions[name].accepts(text)]

    @property
    def query(self) -> dict[str, str]:
        return {"seed": str(self.seed), "ask": ",".join(self.questions), **self.answers}
