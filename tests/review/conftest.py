import pytest

from draft_fusion.review import grading, hinting, report


@pytest.fixture
def hasty(monkeypatch):
    """A coach with a small search, for tests of many positions."""
    monkeypatch.setattr(report, "WORLDS", 16)
    monkeypatch.setattr(grading, "_PLAYOUTS_A_MOVE", 8)
    monkeypatch.setattr(grading, "_MEASURING_WORLDS", 40)
    monkeypatch.setattr(hinting, "_CHOOSING_PLAYOUTS", 100)
    monkeypatch.setattr(hinting, "_MEASURING_WORLDS", 40)
