"""Score every system on the same simulated clubs, and print the evidence as Markdown."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchmarks.ratings import speed
from benchmarks.ratings.calibration import Band, bands, calibrate, pair_outcomes, print_calibration
from benchmarks.ratings.clubs import SCORING_SEEDS, SKILL_SPREAD, Club, simulate
from benchmarks.ratings.markdown import print_table, shown
from benchmarks.ratings.scoring import (
    ChanceAhead,
    Replay,
    difference,
    estimate,
    fitted_chance,
    log_loss,
    replay,
)
from benchmarks.ratings.systems import RIVALS, VARIANTS, Entrant, Ours
from benchmarks.ratings.tune import TUNED, Tuned
from papayoo_league.rules.forecast import chance_ahead

RANK_LEAD_WANTED = 0.025
CALIBRATION_WANTED = 3.0
SPEED_WANTED = 5.0


class Score(NamedTuple):
    """One figure for each club."""

    log_loss: list[float]
    rank_correlation: list[float]


def score(replays: Sequence[Replay], chance: ChanceAhead) -> Score:
    return Score(
        [log_loss(one.pairs, chance) for one in replays], [one.rank_correlation for one in replays]
    )


def score_tuned(entrants: dict[str, Entrant], clubs: Sequence[Club]) -> dict[str, Score]:
    tuned: dict[str, Tuned] = json.loads(TUNED.read_text(encoding="utf-8"))
    return {
        name: score(
            [replay(entrant.make(**tuned[name]["rating"]), club) for club in clubs],
            fitted_chance(**tuned[name]["forecast"]),
        )
        for name, entrant in entrants.items()
    }


def print_systems(ours: Score, rivals: dict[str, Score]) -> None:
    print_table(
        "Against other systems",
        ["System", "Log-loss", "Less ours", "Rank correlation", "Less ours"],
        (
            [
                name,
                shown(estimate(loss), 4),
                "" if name == "Ours" else shown(difference(loss, ours.log_loss), 4, "+"),
                shown(estimate(rank), 3),
                "" if name == "Ours" else shown(difference(rank, ours.rank_correlation), 3, "+"),
            ]
            for name, (loss, rank) in {"Ours": ours, **rivals}.items()
        ),
    )


def print_variants(ours: Score, variants: dict[str, Score], clubs: Sequence[Club]) -> None:
    def loss_where(beginners: bool, variant: Score) -> str:
        changes = [
            loss - baseline
            for club, loss, baseline in zip(clubs, variant.log_loss, ours.log_loss, strict=True)
            if club.newcomers_are_beginners == beginners
        ]
        return shown(estimate(changes), 4, "+")

    print_table(
        "Variants, less ours",
        ["Variant", "Log-loss, newcomers weaker", "Log-loss, newcomers alike", "Rank correlation"],
        (
            [
                name,
                loss_where(True, variant),
                loss_where(False, variant),
                shown(difference(variant.rank_correlation, ours.rank_correlation), 3, "+"),
            ]
            for name, variant in variants.items()
        ),
    )


def targets(
    ours: Score, rivals: dict[str, Score], calibration: dict[str, list[Band]], club: Club
) -> Iterator[tuple[str, str, bool]]:
    """Each target, what was measured, and whether that meets it."""
    lead = min(difference(rival.log_loss, ours.log_loss) for rival in rivals.values())
    yield "Lowest pairwise log-loss", f"lead of {shown(lead, 4)}", lead.mean > 0
    for library in ["TrueSkill", "OpenSkill"]:
        lead = min(
            difference(ours.rank_correlation, rival.rank_correlation)
            for name, rival in rivals.items()
            if name.startswith(library) and name.endswith("by session")
        )
        target = f"Rank correlation {RANK_LEAD_WANTED} above {library} by session"
        yield target, f"lead of {shown(lead, 3)}", lead.mean >= RANK_LEAD_WANTED
    for kind, its_bands in calibration.items():
        gaps = [abs(band.gap.mean) for band in its_bands]
        within = sum(gap <= CALIBRATION_WANTED for gap in gaps)
        yield (
            f"Chance of {kind} within {CALIBRATION_WANTED:.0f} points in each band",
            f"{within} of {len(gaps)} bands, worst {max(gaps):.1f}",
            within == len(gaps),
        )
    own, theirs = speed.seconds(club.sessions)
    yield (
        f"{SPEED_WANTED:.0f} times as fast as OpenSkill over {speed.SESSIONS:,} sessions",
        f"{own:.2f} s against {theirs:.2f} s: {theirs / own:.1f} times",
        theirs / own >= SPEED_WANTED,
    )


def print_close_field() -> None:
    """Nobody knows how far apart real players are, so try clubs where they are much closer."""
    replays = [replay(Ours(), simulate(seed, SKILL_SPREAD / 2)) for seed in SCORING_SEEDS]
    rank = estimate([one.rank_correlation for one in replays])
    worst = min(bands(map(pair_outcomes, replays)), key=lambda band: band.gap.mean)
    happened = worst.predicted + worst.gap.mean
    print(
        f"\nWith half the spread of skill, our rank correlation is {shown(rank, 3)}. In the worst"
        f" band, favourites given {worst.predicted:.0f}% finish ahead {happened:.0f}% of the"
        " time."
    )


def main() -> None:
    clubs = [simulate(seed) for seed in SCORING_SEEDS]
    sessions = [session for club in clubs for session in club.sessions]
    rounds = sum(len(session.rounds) for session in sessions)
    print(f"{len(clubs)} simulated clubs, {len(sessions):,} sessions, {rounds:,} rounds.")

    replays = [replay(Ours(), club) for club in clubs]
    ours, rivals = score(replays, chance_ahead), score_tuned(RIVALS, clubs)
    calibration = calibrate(replays)
    print_table(
        "Targets",
        ["Target", "Measured", "Met"],
        (
            [target, measured, "yes" if met else "**no**"]
            for target, measured, met in targets(ours, rivals, calibration, clubs[0])
        ),
    )
    print_systems(ours, rivals)
    print_calibration(calibration)
    print_close_field()
    print_variants(ours, score_tuned(VARIANTS, clubs), clubs)


if __name__ == "__main__":
    main()
