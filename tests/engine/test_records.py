"""Records on the stack and sets of bits, in compiled code."""

from typing import Annotated

import numpy as np

from draft_fusion.engine.runtime.compiler import compiled, entry
from draft_fusion.engine.runtime.layout import blank, count_bits, layout


class Work:
    keys: Annotated[list[int], np.int64, 4]


WORK = layout(Work)


@compiled
def key_at(work, index):
    return work.keys[index]


@entry
def through_a_blank_record(values, index):
    work = blank(WORK)
    for each in range(len(values)):
        work.keys[each] = values[each]
    return key_at(work, index)


def test_a_store_into_a_blank_record_is_kept():
    values = np.array([5, 7, 9])
    assert [through_a_blank_record(values, index) for index in range(4)] == [5, 7, 9, 0]


@entry
def bits_in(number):
    return count_bits(number)


def test_bits_are_counted_over_the_whole_word():
    assert [bits_in(number) for number in (0, 0b1011, 1 << 59, 2**63 - 1)] == [0, 3, 1, 63]
