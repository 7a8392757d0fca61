"""Text that the learner types. The picture follows each keystroke."""

from dataclasses import dataclass
from typing import Any

from ui.settings import BadValueError, Control, Setting, Values


def check_length(characters: int, longest: int) -> None:
    if characters > longest:
        raise BadValueError(f"it has {characters:,} characters, and at most {longest:,} fit")


@dataclass(frozen=True, eq=False)
class Phrase(Setting[str]):
    """One line, typed among the controls."""

    longest: int = 200

    def read(self, texts: list[str], s: Values) -> str:
        check_length(len(texts[-1]), self.longest)
        return texts[-1]

    def write(self, value: str) -> list[str]:
        return [value]

    def widget(self, s: Values) -> Control | None:
        return {"kind": "phrase"}


@dataclass(frozen=True, eq=False)
class Lines(Setting[tuple[str, ...]]):
    """Several lines, empty ones too. They are typed on a `Notepad`."""

    most: int = 20
    longest: int = 3000  # characters in all, so that a link can hold them

    def read(self, texts: list[str], s: Values) -> tuple[str, ...]:
        lines = tuple(line for text in texts for line in text.splitlines() or [""])
        if len(lines) > self.most:
            raise BadValueError(f"it has {len(lines):,} lines, and at most {self.most} fit")
        check_length(sum(map(len, lines)), self.longest)
        return lines

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value) or [""]

    def widget(self, s: Values) -> Control | None:
        return None


@dataclass(frozen=True)
class Notepad:
    """The panel on which a `Lines` setting is typed. Keep it in one place, and it keeps the cursor."""

    title: str
    setting: Lines
    note: str = ""
    hint: str = ""
    width: float = 1.0

    def describe(self) -> dict[str, Any]:
        return {**vars(self), "kind": "notepad", "setting": self.setting.name}
