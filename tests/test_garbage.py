import gc

import pytest

from ontocrawl.garbage import YOUNG_OBJECTS, rare_collections


@pytest.mark.parametrize(("own", "within"), [(700, YOUNG_OBJECTS), (0, 0), (2 * YOUNG_OBJECTS, 2 * YOUNG_OBJECTS)])
def test_the_callers_threshold_comes_back_even_after_an_error(own, within):
    before = gc.get_threshold()
    gc.set_threshold(own)
    try:
        with pytest.raises(KeyError), rare_collections():
            assert gc.get_threshold()[0] == within
            raise KeyError
        assert gc.get_threshold() == (own, *before[1:])
    finally:
        gc.set_threshold(*before)
