"""`simulate(checkpoint=)`"""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ladderlab import LadderlabError, UnsavedRunError, snakes


def test_a_run_goes_on_from_its_file_with_its_seed(tmp_path):
    first = snakes.simulate(games=1000, checkpoint=(path := tmp_path / "run.json"))
    with ThreadPoolExecutor(2) as pool:
        whole = snakes.simulate(games=600_000, checkpoint=path, executor=pool)
    assert whole == snakes.Run.load(path) == snakes.simulate(games=600_000, seed=first.seed)


def test_another_run_replaces_the_file_only_when_told_not_to_resume(tmp_path):
    first = snakes.simulate(games=10, seed=1, checkpoint=(path := tmp_path / "run.json"))
    with pytest.raises(LadderlabError, match="holds another run"):
        snakes.simulate(games=10, seed=2, checkpoint=path)
    assert snakes.Run.load(path) == first
    assert snakes.simulate(games=9, seed=2, checkpoint=path, resume=False) == snakes.Run.load(path)


def test_games_that_cannot_be_saved_come_with_the_error(tmp_path):
    with pytest.raises(UnsavedRunError, match=r"run\.json") as caught:
        snakes.simulate(games=10, seed=1, checkpoint=tmp_path / "missing" / "run.json")
    assert caught.value.run == snakes.simulate(games=10, seed=1)
