import numpy as np
import pytest
import scipy.sparse as sp

from indic_exp.compiled import compiled
from indic_exp.features.loops import move_columns


def test_a_loop_that_cannot_be_cached_still_runs():
    assert compiled(eval("lambda x: x + 1"))(1) == 2


def test_a_position_out_of_range_is_an_error_and_not_a_stray_read():
    with pytest.raises(IndexError):
        move_columns(sp.eye_array(9, dtype=np.float32, format="csr"), np.zeros(3, np.int32), 1)
