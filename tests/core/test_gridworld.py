"""The gridworld, its true values, Q-learning, and the critic against the teacher."""

from itertools import islice, product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from core.gridworld import Jump, discounted_return, gridworld, reachable, walk
from core.planning import action_values, greedy, policy_values, sweeps, value_iteration
from core.q_learning import LONGEST, blank_table, dice, episode, q_learning, q_update
from core.teaching import critic, experience, knows_the_way, moves_needed, teacher

UP, RIGHT, DOWN, LEFT = range(4)
CORRIDOR = gridworld("S..G", 4)


def random_world(seed):
    cells = np.random.default_rng(seed).choice(list(".......WWPC"), 10)
    return gridworld("S" + "".join(cells) + "G", 4)


def right_actions(world):
    return (greedy(action_values(world, value_iteration(world, 0.9), 0.9)) > 0).tolist()


def test_walls_edges_endings_and_jumps():
    world = gridworld("SW.P..", 3, edge=-1, jumps=[Jump(4, 2, 7), Jump(5, 1, 3)])
    assert world.moves[0] == [(0, UP, -1, 0), (0, RIGHT, 0, 0), (0, DOWN, -10, 3), (0, LEFT, -1, 0)]
    assert world.jumps == (Jump(4, 2, 7),)  # the other one would land in a wall
    assert {(move.reward, move.after) for move in world.moves[4]} == {(7, 2)}
    assert len(walk(world, [RIGHT, DOWN, UP, UP])) == 2
    assert sorted(reachable(world)) == [0, 3]


def test_sweeps_by_hand():
    first = [v.tolist() for v in islice(sweeps(CORRIDOR, 0.5, np.max), 4)]
    assert first == [[0, 0, 0, 0], [0, 0, 10, 0], [0, 5, 10, 0], [2.5, 5, 10, 0]]


@pytest.mark.parametrize("seed", range(8))
def test_value_iteration_solves_the_linear_program_and_contracts(seed):
    world, identity = random_world(seed), np.eye(12)
    rows = (0.9 * identity[world.after] - identity[:, None]).reshape(-1, 12)
    best = value_iteration(world, 0.9)
    assert best == approx(linprog(np.ones(12), rows, -world.rewards.ravel(), bounds=(None, None)).x, abs=1e-7)
    assert policy_values(world, greedy(action_values(world, best, 0.9)), 0.9) == approx(best)
    errors = np.abs(np.array(list(islice(sweeps(world, 0.9, np.max), 12))) - best).max(axis=1)
    assert np.all(errors[1:] <= 0.9 * errors[:-1] + 1e-12)


def test_a_sweep_counts_the_best_return_within_that_many_moves():
    world = random_world(1)
    for k, v in enumerate(islice(sweeps(world, 0.8, np.max), 6)):
        assert v[0] == approx(max(discounted_return(walk(world, way), 0.8) for way in product(range(4), repeat=k)))


@pytest.mark.parametrize("gamma", [0, 0.9, 1])
def test_policy_values_are_the_limit_of_sweeps(gamma):
    world = gridworld("S.PW..GW.CW.", 4)  # the last cell is shut in
    limit = next(islice(sweeps(world, gamma, np.mean), 1000, None))
    assert policy_values(world, np.full((2, 12, 4), 0.25), gamma) == approx(np.array([limit, limit]))


def test_a_policy_that_never_ends_is_worth_nothing_at_gamma_one():
    assert policy_values(CORRIDOR, np.eye(4)[[RIGHT, LEFT, RIGHT, UP]], 1).tolist() == [0, 0, 10, 0]


def test_updates_by_hand():
    q = blank_table(CORRIDOR)
    assert q_update(q, CORRIDOR.moves[2][RIGHT], 0.9, 0.5) == (0, 0, 5)
    assert q_update(q, CORRIDOR.moves[1][RIGHT], 0.9, 0.5) == (0, 5, 2.25)
    assert q_update(q, CORRIDOR.moves[2][RIGHT], 0.9, 0.5) == (5, 0, 7.5)


def test_q_learning_tends_to_the_true_values():
    world = gridworld("S....WP...CG", 4)
    truth = action_values(world, value_iteration(world, 0.9), 0.9)
    assert q_learning(world, 0.9, 1, 0.8, 1500, seed=0).tables[-1] == approx(truth, abs=1e-3)


def test_a_value_rises_only_from_a_reward_or_a_neighbor():
    log = np.vstack(q_learning(random_world(1), 0.9, 0.3, 0.5, 30, seed=0).moves)
    reward, old, ahead, new = log[:, [2, 4, 5, 6]].T
    assert np.any(new > old)
    assert np.all((reward > 0) | (ahead > 0) | (new <= old))


def test_epsilon_is_the_share_of_random_moves_and_episodes_are_cut_off():
    world, throws = gridworld("S", 1), dice(0)
    actions = [move.action for _ in range(30) for move in episode(world, [[0, 1, 0, 0]], 0.4, throws)]
    assert len(actions) == 30 * LONGEST
    assert np.bincount(actions) / len(actions) == approx([0.1, 0.7, 0.1, 0.1], abs=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_the_moves_needed_are_the_first_with_no_regret(seed):
    world = gridworld("S.P..W.....G", 4)
    right, best = right_actions(world), value_iteration(world, 0.9)[0]
    for learn in (critic(0.9, 0.5), teacher(right)):
        q, tables, known = blank_table(world), [], []
        for move in experience(world, q, 0.5, seed, 400):
            learn(q, move)
            tables.append(np.array(q))
            known.append(knows_the_way(world, q, right))
        assert known == (policy_values(world, greedy(np.array(tables)), 0.9)[:, 0] > best - 1e-9).tolist()
        assert moves_needed(world, learn, right, 0.5, seed, 400) == (known.index(True) + 1 if any(known) else np.inf)


def test_a_critic_with_no_rate_never_gets_there():
    assert moves_needed(CORRIDOR, critic(0.9, 0), right_actions(CORRIDOR), 0.2, 0, 100) == np.inf
