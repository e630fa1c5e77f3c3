"""Figures and tables as the manual shows them."""

from collections.abc import Iterable, Sequence

from benchmarks.ratings.scoring import Estimate


def print_table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [head, ["---"] * len(head), *rows]:
        print("|", " | ".join(row), "|")


def shown(figure: Estimate, digits: int, sign: str = "") -> str:
    return f"{figure.mean:{sign}.{digits}f} ± {figure.error:.{digits}f}"
