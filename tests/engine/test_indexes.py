"""Compiled code does not count an index from the end, so the bounds check must refuse one."""

import numpy as np
import pytest

from draft_fusion.engine.runtime import NATIVE
from draft_fusion.engine.runtime.compiler import entry


@entry
def copy_cell(grid, row, column):
    grid[0, column] = grid[row][0]


@pytest.mark.skipif(not NATIVE, reason="plain Python counts from the end")
@pytest.mark.parametrize("place", [(-1, 1), (1, -1)])
def test_a_negative_index_is_out_of_bounds(place):
    grid = np.array([[1, 2], [3, 4]])
    copy_cell(grid, 1, 1)
    assert grid.tolist() == [[1, 3], [3, 4]]
    with pytest.raises(IndexError):
        copy_cell(grid, *place)
