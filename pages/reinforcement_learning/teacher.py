"""Critic or teacher: the moves that one agent needs with rewards, and with correct actions."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.planning import action_values, greedy, policy_values
from core.q_learning import blank_table
from core.teaching import Feedback, Right, critic, experience, knows_the_way, moves_needed, teacher
from pages.reinforcement_learning.board import AGENT, arrows, board, ring
from pages.reinforcement_learning.files import states_file
from pages.reinforcement_learning.program import EPISODE, world_script
from pages.reinforcement_learning.regret import regret
from pages.reinforcement_learning.remarks import obstacle
from pages.reinforcement_learning.worlds import (
    ALPHA,
    CELLS,
    DATA,
    EPSILON,
    PEN,
    SEED,
    USUAL_GAMMA,
    best_values,
    paint,
    world_of,
)
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MUTED, TRAIN
from ui.readouts import Readout, counted, hundredths
from ui.scene import Scene, UnusableError
from ui.script import Script
from ui.settings import Values
from ui.sliders import Count, log_steps

RUNS, MOST = 15, 5000
NEVER = 1.8 * MOST  # where the runs that need more are drawn
MOVES = Count("moves", "Moves", 1000, sorted({round(stop) for stop in log_steps(1, MOST)}), pace=450)
COLORS = {"critic": AGENT, "teacher": TRAIN}
TITLES = {"critic": "A critic gives the reward", "teacher": "A teacher gives the correct action"}
REGRET = r"V^{*}(\text{start}) - V^{\pi}(\text{start})"
TICKS = {1: "1", 10: "10", 100: "100", 1000: "1,000", NEVER: "more"}


def seeds(s: Values) -> range:
    return range(RUNS * s[SEED], RUNS * (s[SEED] + 1))


def right_actions(s: Values) -> Right:
    right: Right = (greedy(action_values(world_of(s), best_values(s), USUAL_GAMMA)) > 0).tolist()
    return right


def feedbacks(s: Values) -> dict[str, Feedback]:
    return {"critic": critic(USUAL_GAMMA, s[ALPHA]), "teacher": teacher(right_actions(s))}


@prepare(DATA, CELLS, EPSILON, ALPHA, SEED)
def needed(s: Values) -> dict[str, Floats]:
    world, right = world_of(s), right_actions(s)
    if reason := obstacle(world):
        raise UnusableError(reason, board("The environment", world, [ring(world, world.start, AGENT)]))
    return {
        name: np.array([moves_needed(world, learn, right, s[EPSILON], seed, MOST) for seed in seeds(s)])
        for name, learn in feedbacks(s).items()
    }


def first_run(s: Values) -> dict[str, Floats]:
    """The policy that each kind of feedback has led to, after the moves shown."""
    world, policies = world_of(s), {}
    for name, learn in feedbacks(s).items():
        q = blank_table(world)
        for move in experience(world, q, s[EPSILON], seeds(s)[0], s[MOVES]):
            learn(q, move)
        policies[name] = greedy(np.array(q))
    return policies


def count(moves: float) -> str:
    return f"{moves:,.0f}" if moves <= MOST else f"over {MOST:,}"


def lane(s: Values, name: str, moves: Floats, bottom: float) -> list[Trace]:
    """A dot for each run, filled once it has learned."""
    x, y = np.minimum(moves, NEVER), bottom + np.linspace(0.14, 0.7, len(moves))
    done, color = moves <= s[MOVES], COLORS[name]
    spread = " to ".join(dict.fromkeys([count(x.min()), count(x.max())]))
    return [
        marks.line([np.median(x)] * 2, [bottom + 0.06, bottom + 0.78], color, width=2),
        marks.dots(x[done], y[done], color, size=10),
        marks.dots(x[~done], y[~done], color, symbol="circle-open", size=8),
        marks.label(1, bottom + 0.88, f"{name}: {spread}", color),
    ]


def lanes(s: Values, runs: dict[str, Floats]) -> Chart:
    drawn = [marks.line([s[MOVES]] * 2, [0, 2], MUTED, width=1.5, dash="dot")]
    for bottom, name in enumerate(("teacher", "critic")):
        drawn += lane(s, name, runs[name], bottom)
    across = Axis("moves until the regret is first 0", 0.85, 1.35 * NEVER, log=True, ticks=TICKS)
    note = f"A dot is a run, and a bar the median. Dotted: now. γ = {USUAL_GAMMA}."
    return Chart(f"Experience needed, in {RUNS} runs each", across, Axis.bare(0, 2), drawn, note, width=0.95)


def sentence(s: Values, runs: dict[str, Floats]) -> str:
    taught, judged = (runs[name] for name in ("teacher", "critic"))
    now = (
        f"Within {counted(s[MOVES], 'move')}, {np.sum(taught <= s[MOVES])} of {RUNS} runs with a teacher have learned "
        f"a best way, and {np.sum(judged <= s[MOVES])} with a critic."
    )
    if np.median(judged) > np.median(taught):
        return f"{now} A teacher says what to do; a critic only scores what was done, and often much later."
    return f"{now} With these settings, the median run is no quicker with a teacher."


def scene(s: Values) -> Scene:
    world, runs, policies = world_of(s), needed(s), first_run(s)
    earned = {name: policy_values(world, policy, USUAL_GAMMA)[world.start] for name, policy in policies.items()}
    boards = [
        board(
            TITLES[name],
            world,
            [ring(world, world.start, COLORS[name]), arrows(world, policy, COLORS[name])],
            note=f"The first run's policy after {counted(s[MOVES], 'move')}.",
            hint="paint on it" * (name == "teacher"),
        )
        for name, policy in policies.items()
    ]
    return Scene(
        [[boards[0]], [boards[1]], [lanes(s, runs)]],
        sentence(s, runs),
        [
            Readout(f"regret-{name}", f"regret, {name}", regret(s, value), COLORS[name], REGRET, hundredths)
            for name, value in earned.items()
        ],
        [
            Readout(f"needed-{name}", f"median moves, {name}", np.median(moves), COLORS[name], style=count)
            for name, moves in runs.items()
        ],
    )


def code(s: Values) -> Script:
    body = f"""
    right = np.isclose(rewards + gamma * best[after], best[:, None], rtol=1e-9, atol=0)

    def knows_the_way(q, s, met):  # from s on, the greedy policy takes only optimal actions
        return s in met or all(right[s, a] and knows_the_way(q, after[s, a], [*met, s]) for a in best_actions(q[s]))

    def moves_needed(feedback, rng):
        q, moves = np.zeros(after.shape).tolist(), 0
        while True:
            for s, a in episode(q, rng):
                if feedback == "critic":
                    q[s][a] += alpha * (rewards.item(s, a) + gamma * max(q[after[s, a]]) - q[s][a])
                else:
                    q[s][right[s].argmax()] = 1
                if (moves := moves + 1) > {MOST} or knows_the_way(q, start, []):
                    return moves if moves <= {MOST} else np.inf

    for name in ("critic", "teacher"):
        print(f"needed-{{name}}", np.median([moves_needed(name, np.random.default_rng(i)) for i in seeds]))
    """
    return world_script(s, EPISODE + body, epsilon=s[EPSILON], alpha=s[ALPHA], seeds=seeds(s))


def runs_file(s: Values) -> pd.DataFrame:
    counts = {f"moves needed, {name}": np.where(moves <= MOST, moves, np.nan) for name, moves in needed(s).items()}
    return pd.DataFrame({"run": range(1, RUNS + 1), **counts})


def policies_file(s: Values) -> pd.DataFrame:
    return states_file(world_of(s), {f"policy, {name}": policy for name, policy in first_run(s).items()})


VIEW = View(
    "teacher",
    "Critic or teacher",
    [DATA, CELLS, PEN, MOVES, SEED.but(label="New runs"), EPSILON, ALPHA],
    scene,
    code,
    [critic, teacher, knows_the_way, moves_needed],
    {"paint": paint},
    downloads={"runs": runs_file, "policies": policies_file},
)
