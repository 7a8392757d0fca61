"""Python's share of each control, with no browser: `python -m benchmarks.compute [views] [controls]`.

It counts CPU time, so it also works on a busy machine. With --profile it says where that time goes.
"""

import cProfile
import pstats
import re
import statistics
import time
from dataclasses import dataclass

from benchmarks.controls import Case, cases_of, chosen_views, frame_at, link_to, opening_of, orders_of, selection
from benchmarks.uploads import large_files, own_from
from ui.frames import frame
from ui.own import Own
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


def main() -> None:
    parser = selection(__doc__)
    parser.add_argument("--profile", action="store_true")
    arguments, profile, costs = parser.parse_args(), cProfile.Profile(), []
    one_thread_each()
    owns = {medium: own_from(medium, file) for medium, file in large_files(arguments.rows).items()}
    for lesson, view, own in chosen_views(arguments.views, owns):
        query = opening_of(view, own)
        start = time.process_time()
        frame_at(lesson, query, own)
        costs.append(Cost(f"{link_to(lesson, query)}: opening", [1000 * (time.process_time() - start)]))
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
