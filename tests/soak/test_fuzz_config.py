import pytest

from tests.engine.fuzzing import STRATEGIES, fuzz


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_any_input_gives_a_report_or_a_refusal(strategy):
    fuzz(strategy, max_examples=3000)
