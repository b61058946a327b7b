"""Lotteries, choices between them, and the money pump."""

import itertools

import numpy as np
import pytest

import lectures_lib as ll

L = ll.Lottery
ALLAIS = [(L({1: 1}), L({5: 0.1, 1: 0.89, 0: 0.01})), (L({5: 0.1, 0: 0.9}), L({1: 0.11, 0: 0.89}))]
CYCLE = [("A", "B"), ("B", "C"), ("C", "A")]


def assert_irreducible(odds):
    """Exactly one mixture of the choices' differences cancels, and it uses all of them."""
    gains = odds[:, 0] - odds[:, 1]
    mixture = np.linalg.svd(gains)[0][:, -1]
    assert np.linalg.matrix_rank(gains, tol=1e-12) == len(gains) - 1
    assert (mixture * np.sign(mixture[0]) > 1e-9).all()


def test_mixing_and_compounding():
    coin = L({0: 0.5, 100: 0.5})
    assert coin.mix(coin, 0.3) == coin == coin.mix(7, 1) == L({7: 1}).mix(coin, 0)
    assert L({L({5: 10 / 11, 0: 1 / 11}): 0.11, 1: 0.89}) == ALLAIS[0][1]
    assert coin.mix(100, 0.2).mean() == pytest.approx(90)


def test_utilities_of_a_lottery():
    bet = L({25: 0.5, 100: 0.5})
    assert bet.expected_utility(ll.sqrt_utility()) == 7.5
    assert bet.expected_utility({25: 0, 100: 1}) == 0.5
    assert bet.certainty_equivalent(ll.log_utility()) == pytest.approx(50)
    assert bet.certainty_equivalent(ll.exponential_utility(1e3)) == pytest.approx(
        25 + np.log(2) / 1e3
    )


@pytest.mark.parametrize("flips", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_allais(flips):
    verdict = ll.explain_choices([pair[::flip] for pair, flip in zip(ALLAIS, flips, strict=True)])
    assert verdict.reason == ("independence" if flips[0] == flips[1] else None)


def test_the_conflict_leaves_out_innocent_choices():
    verdict = ll.explain_choices([(5, 1), ALLAIS[0], (1, 0), ALLAIS[1]])
    assert (verdict.consistent, verdict.conflict) == (False, (1, 3))
    verdict = ll.explain_choices([("A", "D"), *CYCLE, ("D", "E")])
    assert (verdict.reason, verdict.conflict) == ("cycle", (1, 2, 3))
    assert ll.explain_choices([("A", "B"), ("B", "A")]).reason == "cycle"


def test_the_earliest_of_several_conflicts_is_reported():
    later = [(L({5: 0.5, 0: 0.5}), 1), (0, L({5: 0.2, 1: 0.8}))]
    assert ll.explain_choices([(5, 1), (1, 0), *ALLAIS, *later]).conflict == (2, 3)


def test_a_conflict_that_needs_both_axioms():
    assert ll.explain_choices([(5, 1), (1, 0), (0, L({5: 0.5, 1: 0.5}))]).reason == "mixture"


def test_long_odds_and_close_calls_are_explained():
    assert ll.explain_choices([(L({1: 1e-12, 0: 1 - 1e-12}), 0)]).consistent
    gamble = lambda p: L({2: p, 0: 1 - p})
    verdict = ll.explain_choices([(gamble(0.500001), 1), (1, gamble(0.5)), (2, 0)])
    assert 0.5 < verdict.utility[1] < 0.500001


@pytest.mark.parametrize("seed", range(20))
def test_random_choices_get_a_utility_or_an_irreducible_conflict(seed):
    rng = np.random.default_rng(seed)
    odds = rng.dirichlet(np.ones(4), (6, 2))
    choices = [(L(enumerate(p)), L(enumerate(q))) for p, q in odds]
    verdict = ll.explain_choices(choices)
    if verdict.consistent:
        u = verdict.utility
        assert all(p.expected_utility(u) > q.expected_utility(u) for p, q in choices)
    else:
        assert_irreducible(odds[list(verdict.conflict)])


@pytest.mark.parametrize("outcomes", [3, 6, 30])
@pytest.mark.parametrize("tenths", [False, True])
def test_the_conflict_among_many_noisy_choices_is_irreducible(outcomes, tenths):
    rng = np.random.default_rng(outcomes)
    odds = rng.dirichlet(np.ones(outcomes), (1000, 2))
    if tenths:  # Round odds tie often, which makes the programme degenerate.
        odds = rng.multinomial(10, odds) / 10
    noisy = odds @ np.linspace(0, 1, outcomes) + rng.normal(0, 0.05, (1000, 2))
    odds = np.where((noisy[:, 0] > noisy[:, 1])[:, None, None], odds, odds[:, ::-1])
    odds = odds[(odds[:, 0] != odds[:, 1]).any(axis=1)]
    verdict = ll.explain_choices([(L(enumerate(p)), L(enumerate(q))) for p, q in odds])
    assert_irreducible(odds[list(verdict.conflict)])


def test_a_lottery_chosen_over_itself_is_a_cycle():
    verdict = ll.explain_choices([(5, 1), (ALLAIS[0][1], ALLAIS[0][1])])
    assert (verdict.reason, verdict.conflict) == ("cycle", (1,))


@pytest.mark.parametrize("number", [np.float32, lambda p: float(np.float32(p))])
def test_float32_probabilities(number):
    rounded = lambda lottery: L({x: number(p) for x, p in lottery.probabilities.items()})
    choices = [(rounded(chosen), rounded(rejected)) for chosen, rejected in ALLAIS]
    assert choices == ALLAIS and ll.explain_choices(choices).reason == "independence"
    assert L({0: 1}).mix(1, number(0.1)) == L({0: 0.1, 1: 0.9})
    assert L({x: number(1 / 3) for x in (1, 2, 6)}).mean() == pytest.approx(3)


def test_the_money_pump_loses_300_a_round():
    pump = ll.money_pump(CYCLE, rounds=4)
    assert (ll.money_pump(CYCLE).loss, pump.loss) == (300, 1200)
    assert all((str(received), str(given)) in CYCLE for given, received in pump.trades)
    assert all(a[1] == b[0] for a, b in itertools.pairwise(pump.trades * 2))


def test_names_are_escaped():
    assert "<i>" not in ll.explain_choices([("<i>", "b")])._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: L({0: 0.5, 1: 0.4}), "sum to 1, not 0.9"),
        (lambda: L({0: 1.5, 1: -0.5}), "probability of 0"),
        (lambda: L({0: 1}).mix(1, 2), "p must be"),
        (lambda: L({"tea": 1}).mean(), "numbers"),
        (lambda: L({-1: 1}).expected_utility(np.sqrt), "undefined"),
        (lambda: ll.explain_choices([]), "choices must be"),
        (lambda: ll.money_pump(CYCLE[:2]), "cycle"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()
