"""Figures as docs/performance.md has them."""

import statistics


def spread(values, form):
    return (f"{statistics.median(values):{form}} "
            f"({min(values):{form}} to {max(values):{form}})")


def ratios(values, others):
    """Of runs that followed each other, since a shared machine's speed drifts."""
    return spread([value / other for value, other in zip(values, others)], ".2f")


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
