"""The worked cases, which are model-labelled."""

from pathlib import Path

import pytest

from playing import cases
from tablegame.testing import check_case


@pytest.mark.parametrize("case", cases(Path(__file__).parent))
def test_case(case):
    check_case("rami", any_order=["hands"], **case)
