"""Questions on networks and agents."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from core import network
from core.gridworld import ACTIONS, discounted_return, gridworld, walk
from core.masked_pixels import FULL_INK, hidden_error
from core.masked_words import CHOICES, word_loss
from core.planning import action_values, value_iteration
from core.q_learning import q_learning
from pages.neural_networks import NEURAL_NETWORKS
from pages.reinforcement_learning import REINFORCEMENT_LEARNING
from pages.review.writing import affine, different, listed, pick, squares, term
from pages.self_supervised import SELF_SUPERVISED
from pages.self_supervised.pixels import HELD_OUT, digits
from ui.readouts import fixed
from ui.review.question import Question, Review, Slip
from ui.settings import Values

COLUMNS = 8
WALLS = "W" * 2 * COLUMNS


def forward_pass(rng: Generator) -> Question | None:
    net = network.Network((2, 2, 1), "relu", rng.choice([-2.0, -1, 1, 2, 3], 9))
    x, ((w, b), (v, c)) = different(rng, -2, 2, 2), net.layers
    _, h, f = network.forward(net, x)
    if np.prod(x @ w + b) >= 0:  # one unit is on, and one is off
        return None
    first, second = (affine([b[j], *w[:, j]], "x₁", "x₂") for j in range(2))
    return Question(
        f"What is this network's output f at x = ({listed(x)})?",
        {
            "h₁": [f"ReLU({first})"],
            "h₂": [f"ReLU({second})"],
            "f": [affine([*c, *v[:, 0]], "h₁", "h₂")],
        },
        f[0],
        f"The sums are {listed(x @ w + b)}, and ReLU makes them {listed(h)}. "
        f"So f = {term(c[0])} + {term(v[0, 0])} × {h[0]:g} + {term(v[1, 0])} × {h[1]:g}",
        {"view": "formula", "activation": "relu", "depth": 1, "width": 2},
        slip=Slip(((x @ w + b) @ v + c)[0], "ReLU turns a negative sum into 0."),
        pictured=False,
        whole=True,
    )


def parameters(rng: Generator) -> Question:
    depth, width = pick(rng, [2, 3]), pick(rng, range(2, 9))
    net = network.initialize((2, *[width] * depth, 1), "tanh", seed=0)
    return Question(
        f"A network has 2 inputs, {depth} hidden layers of {width} units each, and 1 output. "
        "How many weights and biases does it have in all?",
        {},
        len(net.theta),
        "A unit has a weight for each unit before it, and a bias: "
        + " + ".join(f"({before} + 1) × {units}" for before, units in pairwise(net.sizes)),
        {"view": "classify", "depth": depth, "width": width},
        slip=Slip(net.is_weight.sum(), "Those are the weights. Each unit also has a bias."),
        whole=True,
    )


def hidden_pixels(rng: Generator) -> Question | None:
    digit, places = pick(rng, range(HELD_OUT)), np.sort(rng.choice(64, 3, replace=False))
    truth, hidden, halves = digits(Values()).test[digit], np.isin(np.arange(64), places), np.zeros(64, int)
    halves[places] = rng.integers(0, 3, 3)
    guess = halves * FULL_INK / 2
    misses = (guess - truth)[hidden]
    if abs(misses).max() > 6 or np.count_nonzero(misses) < 2:
        return None
    mask, painted = ("".join(map(str, pixels)) for pixels in (hidden * 1, halves))
    return Question(
        "Three of a digit's 64 pixels are hidden, and you guess their ink. "
        "What is this proxy task's loss, as a mean squared error?",
        {"guess": [*guess[hidden]], "truth": [*truth[hidden]]},
        hidden_error(guess, truth, hidden),
        f"Only the hidden pixels count: ({squares(misses)}) / 3",
        {"view": "pixels", "seed": digit, "mask": mask, "guess": painted, "reveal": 1},
        "your-error",
        Slip(misses @ misses / 64, "The visible pixels were given, so they are no part of the mean."),
    )


def hidden_word(rng: Generator) -> Question:
    sure, lucky = pick(rng, [0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), pick(rng, [True, False])
    word, favorite = 1, 1 if lucky else 0  # on the picture's page, the hidden word is the second of the five
    bets = np.where(np.arange(CHOICES) == favorite, sure, (1 - sure) / (CHOICES - 1))
    return Question(
        f"A hidden word is one of five. You give your favorite the probability {sure}, and share the rest equally. "
        f"It turns out to be {'your favorite' if lucky else 'one of the others'}. What is your loss, −log p?",
        {},
        word_loss(bets[None], np.array([word])),
        f"Only what you gave the hidden word counts: −log({sure if lucky else f'(1 − {sure}) / 4'})",
        {"view": "words", "data": "austen", "seed": 0, "word": 7, "pick": favorite + 1, "sure": sure, "reveal": 1},
        "your-loss",
        Slip(-np.log(1 - sure), "Take the probability of the one word that was hidden."),
    )


def corridor(row: str) -> str:
    """The cells of a world that is walled in but for its middle row."""
    return WALLS + row.ljust(COLUMNS, "W") + WALLS


def late_reward(rng: Generator) -> Question:
    moves, gamma, (ending, reward) = pick(rng, [3, 4, 5]), pick(rng, [0.5, 0.8, 0.9]), pick(rng, [("G", 10), ("C", 2)])
    cells = corridor("S" + "." * (moves - 1) + ending)
    earned = discounted_return(walk(gridworld(cells, COLUMNS), [ACTIONS.index("R")] * moves), gamma)
    return Question(
        f"An agent gets these rewards, and the episode ends. What is its return, with the discount γ = {gamma}?",
        {"move": range(1, moves + 1), "reward": [*[0] * (moves - 1), reward]},
        earned,
        f"A reward is discounted once for each move before it: {reward} × {gamma}{'⁰¹²³⁴'[moves - 1]}",
        {"view": "steer", "data": "empty", "world": cells, "route": "R" * moves, "gamma": gamma},
        "return",
        Slip(earned * gamma, "The first move's reward is not discounted."),
    )


def two_prizes(rng: Generator) -> Question | None:
    far, gamma = pick(rng, [3, 4, 5, 6]), pick(rng, [0.4, 0.5, 0.6, 0.7, 0.8])
    world = gridworld(corridor("CS" + "." * (far - 1) + "G"), COLUMNS)
    values = value_iteration(world, gamma)
    q = dict(zip(ACTIONS, action_values(world, values, gamma)[world.start], strict=True))
    going = discounted_return(walk(world, [ACTIONS.index("R")] * far), gamma)
    if abs(going - q["L"]) < 0.1:
        return None
    return Question(
        f"One move to the left ends the episode with a reward of 2, and {far} moves to the right end it with 10. "
        f"Which way does the best policy go, at γ = {gamma}?",
        {},
        int(q["R"] > q["L"]),
        f"Left returns 2 at once. Right returns 10 × {gamma}{'⁰¹²³⁴⁵'[far - 1]} ≈ {fixed(going, 2)}.",
        {"view": "steer", "data": "empty", "world": world.cells, "gamma": gamma, "reveal": 1},
        options=["Left", "Right"],
    )


def q_update(rng: Generator) -> Question | None:
    """The last update but one of a real episode, which the picture lists."""
    gamma, alpha = pick(rng, [0.5, 0.8, 0.9]), pick(rng, [0.2, 0.4, 0.5, 0.6])
    cells, episodes, seed = corridor("S..G"), pick(rng, [3, 4]), pick(rng, range(1000))
    run = q_learning(gridworld(cells, COLUMNS), gamma, 0.2, alpha, episodes, seed)
    *_, reward, _, old, ahead, new = run.moves[-1][-2].round(9)
    if not old or old != round(old, 2) or ahead != round(ahead, 2):
        return None
    learning = {"gamma": gamma, "epsilon": 0.2, "alpha": alpha, "step": episodes, "seed": seed}
    return Question(
        f"An action has the value Q = {old:g}. The agent takes it, gets the reward {reward:g}, and reaches a state "
        f"whose best Q is {ahead:g}. What is the new Q, with the rate α = {alpha} and the discount γ = {gamma}?",
        {},
        new,
        f"Q + α × (reward + γ × best next Q − Q) = {old:g} + {alpha} × ({reward:g} + {gamma} × {ahead:g} − {old:g})",
        {"view": "q-learning", "data": "empty", "world": cells, **learning},
        slip=Slip(reward + gamma * ahead, "That is the target. Q moves only the share α of the way there."),
    )


REVIEW = Review(
    "review-networks",
    {
        NEURAL_NETWORKS: [forward_pass, parameters],
        SELF_SUPERVISED: [hidden_pixels, hidden_word],
        REINFORCEMENT_LEARNING: [late_reward, two_prizes, q_update],
    },
)
