"""Totals, pools and repeats are refused by their line. Honest histories are not."""

import numpy as np
import pandas as pd
import pytest

import lectures_lib as ll

COUNTS = ["treated_events", "treated_total", "control_events", "control_total"]
TRIALS = ll.data.nicotine().set_axis(["study", "treatment", *COUNTS], axis=1)
COACHING = ll.data.sat_coaching()[["study", "estimate", "se"]]
CLEAN = ",name,estimate,se\n0,a,0.02,0.015\n1,b,-0.004,0.012\n"


def csv(*parts, digits=6):
    """Tables and single rows, one after another."""
    tables = [pd.DataFrame([part]) if isinstance(part, dict) else part for part in parts]
    return pd.concat(tables).round(digits).to_csv(index=False)


def fixed(rows, tau=0):
    weights = 1 / (rows.se**2 + tau**2)
    return {"estimate": np.average(rows.estimate, weights=weights), "se": weights.sum() ** -0.5}


def by_moments(rows):
    w = rows.se**-2
    q = w @ (rows.estimate - fixed(rows)["estimate"]) ** 2
    return fixed(rows, np.sqrt(max(0, q - len(rows) + 1) / (w.sum() - w @ w / w.sum())))


def by_reml(rows):
    return fixed(rows, ll.random_effects(rows.estimate, rows.se).tau)


def sums(rows):
    return dict(rows.sum(numeric_only=True))


@pytest.mark.parametrize(
    "label",
    ["Total", "Total (95% CI)", "Subtotal", "Sub-total: gum", "RE Model", "Pooled estimate",
     "Random effects model", "Overall (I-squared = 12%)", "Grand total:", "Weighted mean"],
)  # fmt: skip
def test_a_summary_is_known_by_its_name_after_an_index(read, label):
    with pytest.raises(ValueError, match=r"line 4 is a summary.*trust=\[4\]"):
        read(f"{CLEAN}2,{label},0.3,0.1")
    assert read(f"{CLEAN}2,{label},0.3,0.1", trust=[4]).name[2] == label


@pytest.mark.parametrize("label", ["Total Recall banner", "Overall redesign", "Mean 2004", "Pool"])
def test_a_name_that_only_starts_like_a_summary_is_an_experiment(read, label):
    assert len(read(f"{CLEAN}2,{label},0.3,0.1")) == 3


@pytest.mark.parametrize("digits", [2, 6])
@pytest.mark.parametrize("pool", [fixed, by_moments, by_reml, sums])
def test_a_pool_is_known_by_its_numbers_whether_first_or_last(read, pool, digits):
    rows = ll.data.sat_coaching()[["study", "estimate", "se"]][16:29].round(digits)
    row = {"study": "Verbal score", **pool(rows)}
    for parts, line in [((rows, row), 15), ((row, rows), 2)]:
        with pytest.raises(ValueError, match=rf"line {line} is the sum or the pool.*Verbal score"):
            read(csv(*parts, digits=digits))
        assert len(read(csv(*parts, digits=digits), trust=[line])) == 14


@pytest.mark.parametrize(
    "rows, pool", [(TRIALS, sums), (COACHING, fixed), (COACHING, by_moments), (COACHING, by_reml)]
)
def test_subtotals_and_their_total_are_all_named(read, rows, pool):
    a, b, c = rows[16:24], rows[24:25], rows[25:37]
    only = b.iloc[0].to_dict() | {"study": ""}
    with pytest.raises(ValueError, match=r"trust=\[10, 12, 25, 26\]"):
        read(csv(a, pool(a), b, only, c, pool(c), pool(rows[16:37]), digits=3))
    with pytest.raises(ValueError, match=r"trust=\[2, 3, 12, 14\]"):
        read(csv(pool(rows[16:37]), pool(a), a, only, b, pool(c), c, digits=3))


def test_a_total_is_found_in_a_table_sorted_by_effect(read):
    rows = pd.concat([COACHING, pd.DataFrame([by_reml(COACHING)])]).sort_values("estimate")
    with pytest.raises(ValueError, match="the pool of the other rows"):
        read(csv(rows))


def test_a_row_with_no_name_need_only_be_near_a_pool(read):
    rows = COACHING[16:29]
    with pytest.raises(ValueError, match="line 15 is the sum or the pool"):
        read(csv(rows, fixed(rows, tau=0.25)))


def test_a_mantel_haenszel_ratio_named_after_the_outcome_is_refused(read):
    rows = TRIALS[:12]
    a, n, c, m = (rows[name] for name in COUNTS)
    ratios = pd.DataFrame(
        {"estimate": a / n / (c / m), "se": np.sqrt(1 / a - 1 / n + 1 / c - 1 / m)}
    )
    r, s = (a * m / (n + m)).sum(), (c * n / (n + m)).sum()
    variance = ((n * m * (a + c) - a * c * (n + m)) / (n + m) ** 2).sum() / (r * s)
    table = pd.concat([pd.DataFrame([{"estimate": r / s, "se": variance**0.5}]), ratios])
    table["lower"], table["upper"] = (table.estimate * np.exp(z * table.se) for z in (-1.96, 1.96))
    table.insert(0, "Name", ["Smoking cessation", *rows.study])
    table["Weight"] = [100, *(100 * c * n / (n + m) / s)]
    with pytest.raises(ValueError, match="line 2 is the sum or the pool.*Smoking cessation"):
        read(csv(table, digits=2), scale="log ratio")
    assert len(read(csv(table[1:], digits=2), scale="log ratio")) == 12


@pytest.mark.parametrize("table", [TRIALS, ll.data.sat_coaching(), ll.data.eight_schools()])
def test_the_books_histories_load_though_some_names_repeat(read, table):
    for digits in (2, 6):
        assert len(read(csv(table, digits=digits))) == len(table)


@pytest.mark.parametrize("digits", [2, 6])
@pytest.mark.slow
def test_honest_histories_are_almost_never_refused(read, digits):
    rng, refused = np.random.default_rng(0), 0
    for length in [3, 5, 10, 30] * 75:
        ses = rng.uniform(0.1, 0.5, length)
        rows = np.transpose([rng.normal(0.1, np.hypot(ses, 0.2)), ses]).round(digits)
        try:
            read("estimate,se\n" + "".join(f"{estimate},{se}\n" for estimate, se in rows))
        except ValueError:
            refused += 1
    assert refused <= 3


def running_results(key, time, experiments=6, days=10):
    rng = np.random.default_rng(0)
    rows = [
        {key: f"x{i}", time: day, "estimate": rng.normal(), "se": day**-0.5}
        for day in range(1, days + 1)
        for i in range(experiments)
    ]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    "table",
    [
        running_results("experiment_id", "time_since_start"),
        running_results("Test", "Date", days=2),
        running_results("id", "wave"),
        running_results("feature flag", "reportDate"),
        running_results("feature flag", "date")[::-1],
        pd.concat([running_results("id", "day", 200, 1), running_results("id", "day", 1, 9)[1:]]),
        pd.concat([COACHING[:8], COACHING[3:4]]),
    ],
)
def test_an_experiment_that_appears_many_times_is_refused(read, table):
    with pytest.raises(ValueError, match="is repeated on.*trust='all'"):
        read(csv(table))
    assert len(read(csv(table), trust="all")) == len(table)


def test_teams_and_variants_may_repeat(read):
    table = ll.data.sat_coaching()[["estimate", "se"]][:60]
    assert len(read(csv(table.assign(team=["web", "app"] * 30, date=range(60))))) == 60
    tests = np.repeat(range(20), 3)
    assert len(read(csv(table.assign(test=tests, variant=[*"BCD"] * 20, date=tests)))) == 60
