"""Measuring two things in turns, so that a busy machine slows both."""

import statistics


def compare(label, ours, reference, turns, target, *, most=False, unit="us"):
    """Measure both in turns, and print the median ratio. A larger one is better, unless `most`."""
    ours(), reference()
    pairs = [(ours(), reference()) for _ in range(turns)]
    ratios = sorted(a / b if most else b / a for a, b in pairs)
    ratio = statistics.median(ratios)
    met = ratio <= target if most else ratio >= target
    a, b = (statistics.median(side) for side in zip(*pairs, strict=True))
    places = 3 if target < 0.1 else 2
    print(
        f"{label:<44} {ratio:5.{places}f} ({ratios[0]:.{places}f} to {ratios[-1]:.{places}f})"
        f"  {'at most' if most else 'target'} {target:<4} {'met' if met else 'MISSED':<6}"
        f"  {a:.1f} {unit} against {b:.1f}",
        flush=True,
    )
    return ratio
