"""A table for each game, with ratings and the records of pairs."""

import csv

import pytest
from openskill.models import PlackettLuce

from playing import ROOT, played
from processes import cli
from season.club import column, keep, lost, standings

FOUR = "Anne Bruno Chris Daan"


def test_a_game_of_its_own_has_a_table_of_its_own_and_a_house_rule_does_not():
    records = [lost(FOUR, 0, name=name) for name in ("keezen", "dog", "tock", "rami", "rami-51")]
    records += [lost(FOUR, 0, name=name, variants=["keezen-bounce"]) for name in ("keezen", "tock")]
    rows = standings(keep("a.txt", *records))["standings"]
    assert {row["game"]: row["games"] for row in rows} == (
        {"dog": 1, "keezen": 2, "rami": 1, "rami-51": 1, "tock": 2}
    )
    assert cli("standings", "a.txt").stdout.count("Player") == 5


def test_a_mean_rank_is_rounded_once():
    keep("a.txt", *(lost("Anne Bruno", int(game < 6)) for game in range(11)))
    assert " 1.45 " in cli("standings", "a.txt").stdout  # 16/11


def test_last_of_two_is_not_better_than_the_middle_of_five():
    (game := played("rami", players=["a", "b", "c", "d", "e"])).save("five.tgr")
    third = game.players[game.outcome.ranks.index(3)]
    found = standings("five.tgr", keep("two.txt", lost("Anne Bruno", 1)))
    beaten = column(found, "beaten")
    assert (beaten["Anne"], beaten[third], beaten["Bruno"]) == (1, 0.5, 0)
    assert list(beaten).index(third) < list(beaten).index("Bruno")
    assert "Mean rank" not in cli("standings", ".").stdout


def test_ratings_are_openskills_over_changing_partners_and_table_sizes():
    tables = [(FOUR, 1), ("Anne Chris Bruno Daan", 0), (f"{FOUR} Els Femke", 2)]
    model, ratings = PlackettLuce(), {}
    for players, loser in tables:
        names = players.split()
        teams = [names[start :: len(names) // 2] for start in range(len(names) // 2)]
        ranks = [len(teams) if names[loser] in team else 1 for team in teams]
        rated = model.rate([[ratings.get(n, model.rating()) for n in t] for t in teams], ranks)
        for team, after in zip(teams, rated, strict=True):
            ratings |= zip(team, after, strict=True)
    records = [lost(players, loser, name="keezen") for players, loser in tables[:2]]
    records += ["game: keezen\nplayers: Anne, Bruno, Chris, Daan, Els, Femke\nend forfeit 2: left"]
    found = standings(keep("a.txt", *records))
    assert column(found, "rating") == {n: round(r.mu, 3) for n, r in ratings.items()}
    assert column(found, "uncertainty") == {n: round(r.sigma, 3) for n, r in ratings.items()}


def test_games_are_rated_by_date_and_undated_ones_as_they_come():
    early, late = lost("Anne Bruno", 0, "9 maart 2026"), lost("Anne Bruno", 1, "10 April 2026")
    in_order = column(standings(keep("a.txt", early, late)), "rating")
    assert in_order["Anne"] > in_order["Bruno"]  # she won last, against a higher rating
    assert column(standings(keep("b.txt", late, early)), "rating") == in_order
    undated = keep("z.txt", lost("Anne Bruno", 0)), keep("y.txt", lost("Anne Bruno", 1))
    assert column(standings(*undated), "rating") == in_order


def test_the_games_of_one_day_are_rated_alike_in_any_order_of_files():
    files = [keep(f"{seat}.txt", lost("Anne Bruno", seat, "1 May 2026")) for seat in (0, 1)]
    assert standings(*files) == standings(*reversed(files))


def test_partners_are_not_opponents():
    tables = [(FOUR, 1), (FOUR, 0), ("anne Chris Bruno Daan", 1)]
    found = standings(keep("a.txt", *(lost(*table, name="keezen") for table in tables)))
    against, together = (
        [list(row.values())[2:] for row in found[key] if row["player"] == "Anne"]
        for key in ("head_to_head", "partners")
    )
    assert against == [["Daan", 3, 2, 1, 0], ["Bruno", 2, 1, 1, 0], ["Chris", 1, 1, 0, 0]]
    assert together == [["Chris", 2, 1], ["Bruno", 1, 1]]
    shown = [line.split() for line in cli("standings", "a.txt", "--pairs").stdout.splitlines()]
    assert ["keezen", "Anne", "Chris", "2", "1"] in shown
    sheet = csv.DictReader(cli("standings", "a.txt", "--pairs", "--csv").stdout.splitlines())
    assert [{key: cell for key, cell in row.items() if cell} for row in sheet] == [
        {key: str(cell) for key, cell in row.items()}
        for row in found["head_to_head"] + found["partners"]
    ]


def test_players_of_one_rank_are_level():
    walkover = "game: rami\nplayers: Anne, Bruno, Chris\nend forfeit 2: left"
    found = standings(keep("a.txt", walkover))
    assert column(found, "beaten") == {"Anne": 0.75, "Bruno": 0.75, "Chris": 0}
    assert [row["level"] for row in found["head_to_head"][:2]] == [1, 0]
    assert found["partners"] == []


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ("date: 1 March 2026", "date: 2026-03-01", 1),
        ("date: 1 March 2026", "round: 2", 1),
        ("", "date: 1 March 2026\nround: 2", 1),
        ("date: 1 March 2026", "date: 2 March 2026", 2),
        ("date: 1 March 2026\nround: 1", "round: 2", 2),
    ],
)
def test_only_another_date_or_round_makes_another_game_of_the_same_events(first, second, games):
    walkover = "game: rami\nplayers: Anne, Bruno\n{}\nend forfeit 1: away"
    files = keep("a.txt", walkover.format(first)), keep("b.txt", walkover.format(second))
    assert column(standings(*files), "games")["Anne"] == games


def test_a_card_game_that_is_not_installed_has_standings():
    flag = "--plugin", ROOT / "docs/examples/hearts.py"
    cli("simulate", "hearts", "--games", 2, "--bots", "random", "--out", "club", *flag)
    rows = standings("club", *flag)["standings"]
    assert [(row["game"], row["games"]) for row in rows] == [("hearts", 2)] * 4
    assert sum(row["beaten"] for row in rows) == pytest.approx(2, abs=0.01)


def bare(winners, *more):
    lines = "game: keezen", "players: Anne, Bruno, Chris, Daan", *more, f"result: winners {winners}"
    return "\n".join(lines)


def test_equal_results_in_one_file_are_several_games_and_a_copy_of_the_file_adds_none():
    won, other = (bare(winners, "date: 1 March 2026") for winners in ("Anne, Chris", "Bruno, Daan"))
    found = standings(keep("a.txt", won, other, won), keep("b.txt", won, other, won))
    assert (column(found, "games")["Anne"], column(found, "wins")["Anne"]) == (3, 2)
    assert [(one["game"], one["reason"].partition(";")[0]) for one in found["not_counted"]] == [
        (number, f"a copy of a.txt, game {number}") for number in (1, 2, 3)
    ]
    found = standings("a.txt", keep("longer.txt", won, other, won, won, other))
    assert (column(found, "games")["Anne"], column(found, "wins")["Anne"]) == (5, 3)


def test_any_header_line_tells_two_results_apart():
    headers = [], ["date: 1 March 2026"], ["round: 2"], ["site: Ghent"], ["date: 2026-03-01"]
    for number, lines in enumerate(headers):
        keep(f"{number}.txt", bare("Anne, Chris", *lines))
    assert column(found := standings("."), "wins")["Anne"] == 4
    assert [one["file"] for one in found["not_counted"]] == ["4.txt"]
