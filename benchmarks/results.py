"""The speed targets, and the tables that set the results against them."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Baseline:
    step: float  # ms
    first_chart: float


@dataclass(frozen=True)
class Target:
    name: str
    against: Literal["step", "first chart", "second"]
    times_quicker: int
    rate: int = 0  # chart updates a second

    def limit(self, baseline: Baseline) -> float:
        whole = {"step": baseline.step, "first chart": baseline.first_chart, "second": 1000}[self.against]
        return whole / self.times_quicker


FRAMES_IN = Target("a slider with its frames in", "step", 10, rate=50)
FETCHING = Target("fetching a slider's frames", "second", 1)
UNCOMPUTED = Target("a stop not yet computed", "step", 8, rate=30)
DRAG = Target("a drag or a keystroke", "step", 8, rate=30)
COLD_CHANGE = Target("a change, not yet computed", "step", 2)
WARM_CHANGE = Target("a change, computed before", "step", 2)
FIRST_CHART = Target("a new visitor's first chart", "first chart", 1)
MOVING = Target("moving to another lesson", "first chart", 4)
TARGETS = (FRAMES_IN, FETCHING, UNCOMPUTED, DRAG, COLD_CHANGE, WARM_CHANGE, FIRST_CHART, MOVING)


@dataclass(frozen=True)
class Result:
    case: str
    target: Target
    time: float | None  # ms; None if no move changed the picture
    rate: float | None = None  # None if too few moves would

    def strain(self, baseline: Baseline) -> float:
        """Above 1, it misses its target by this factor."""
        slowness = self.target.rate / max(self.rate, 0.1) if self.rate is not None else 0
        return max((self.time or 0) / self.target.limit(baseline), slowness)


def figure(number: float | None) -> str:
    return "–" if number is None else f"{number:,.0f}"


def summary_row(baseline: Baseline, target: Target, data: str, results: Sequence[Result]) -> str:
    times = [result.time for result in results if result.time is not None] or [0]
    rates = [result.rate for result in results if result.rate is not None]
    missed = sum(result.strain(baseline) > 1 for result in results)
    wanted = f"{figure(target.limit(baseline))} ms" + (f", {target.rate}/s" if target.rate else "")
    figures = [statistics.median(times), max(times), statistics.median(rates) if rates else None]
    return f"| {target.name} | {data} | {wanted} | {len(results)} | {missed} | {' | '.join(map(figure, figures))} |"


def report(baseline: Baseline, results: Sequence[Result]) -> None:
    print(f"Baseline: {baseline.step:.0f} ms a step, and {baseline.first_chart:,.0f} ms to its first chart.\n")
    print("| what | data | target | cases | missed | median (ms) | worst (ms) | median updates a second |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for target in TARGETS:
        for data, uploaded in (("bundled", False), ("upload", True)):
            if these := [r for r in results if r.target == target and ("data=upload" in r.case) == uploaded]:
                print(summary_row(baseline, target, data, these))

    print("\n| case, worst first | what | ms | updates a second | target |\n|---|---|--:|--:|---|")
    for r in sorted(results, key=lambda r: -r.strain(baseline)):
        verdict = "changes no chart" if r.time is None else "missed" if r.strain(baseline) > 1 else "met"
        print(f"| `{r.case}` | {r.target.name} | {figure(r.time)} | {figure(r.rate)} | {verdict} |")
