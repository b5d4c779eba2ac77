import pytest

from draft_fusion.cli.terminal import keeping


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeping, "folder", lambda: tmp_path / "data")
