"""Python's share of each control, with no browser: `python -m benchmarks.compute [pattern]`.

It counts CPU time, so it also works on a busy machine. With --profile it says where that time goes.
"""

import argparse
import cProfile
import pstats
import re
import statistics
import time
from dataclasses import dataclass

from benchmarks.controls import Case, cases_of, frame_at, orders_of, views_with
from benchmarks.uploads import ROWS, large_files, own_from
from ui.frames import frame
from ui.own import NOTHING, UPLOAD, Own
from ui.workers import one_thread_each

MOST_FRAMES = 8  # of each control, spread over its range


@dataclass(frozen=True)
class Cost:
    case: str
    times: list[float]  # ms of CPU for each frame
    stops: int = 1
    size: float = 0  # kB of the largest frame

    def __str__(self) -> str:
        whole = statistics.mean(self.times) * self.stops
        figures = f"{statistics.median(self.times):.1f} | {max(self.times):.0f} | {whole:.0f} | {self.size:.0f}"
        return f"| `{self.case}` | {figures} |"


def cost_of(case: Case, own: Own) -> Cost | None:
    orders = orders_of(case, frame_at(case.lesson, case.query, own)["query"])
    times, sizes = [], []
    for order in orders[:: -(-len(orders) // MOST_FRAMES) or 1]:
        start = time.process_time()
        sizes.append(len(frame(case.lesson, order, own)))
        times.append(1000 * (time.process_time() - start))
    return Cost(str(case), times, len(orders) if case.kind == "slider" else 1, max(sizes) / 1000) if times else None


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("views", nargs="?", default="", help="a pattern for lesson?view=name&data=upload")
    parser.add_argument("controls", nargs="?", default="", help="a pattern for the controls, such as 'slider k'")
    parser.add_argument("--every-option", action="store_true", help="repeat for each model, method and data set")
    parser.add_argument("--rows", type=int, default=ROWS, help="of the uploaded table")
    parser.add_argument("--profile", action="store_true")
    return parser.parse_args()


def main() -> None:
    arguments, profile, costs = parse(), cProfile.Profile(), []
    one_thread_each()
    owns = {medium: own_from(medium, file) for medium, file in large_files(arguments.rows).items()}
    for lesson, view, own in views_with(owns):
        query = {"view": [view.name]} | ({} if own is NOTHING else {"data": [UPLOAD]})
        link = f"{lesson.path}?view={view.name}" + ("" if own is NOTHING else "&data=upload")
        if not re.search(arguments.views, link):
            continue
        start = time.process_time()
        frame_at(lesson, query, own)
        costs.append(Cost(f"{link}: opening", [1000 * (time.process_time() - start)]))
        for case in cases_of(lesson, view, own, arguments.every_option):
            if re.search(arguments.controls, str(case)) and case.name != "view":
                cost = profile.runcall(cost_of, case, own) if arguments.profile else cost_of(case, own)
                costs += [cost] if cost else []
    print("| case | median (ms) | worst (ms) | all stops (ms) | kB |\n|---|--:|--:|--:|--:|")
    print(*sorted(costs, key=lambda cost: -statistics.median(cost.times)), sep="\n")
    if arguments.profile:
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(40)


if __name__ == "__main__":
    main()
