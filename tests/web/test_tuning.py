import gc
import sys
import weakref

from draft_fusion.web.process_settings import collect_if_grown


class Knot:
    def __init__(self):
        self.me = self


def test_garbage_waits_until_memory_has_grown():
    gc.disable()
    try:
        knot, now = weakref.ref(Knot()), sys.getallocatedblocks()
        assert collect_if_grown(now) == now
        assert knot() is not None
        assert collect_if_grown(now // 2) != now // 2
        assert knot() is None
    finally:
        gc.enable()
