import pytest

from draft_fusion.cli.terminal import saves


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saves, "folder", lambda: tmp_path / "data")
