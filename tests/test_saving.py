import os
import stat
import threading

import pytest

from draft_fusion.saving import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")


def test_a_link_and_its_private_file_stay_as_they_are(tmp_path):
    file, link = tmp_path / "game.json", tmp_path / "link.json"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe, heard = tmp_path / "pipe", []
    os.mkfifo(pipe)
    listener = threading.Thread(target=lambda: heard.append(pipe.read_bytes()), daemon=True)
    listener.start()
    write_whole(pipe, b"new")
    listener.join(10)
    assert heard == [b"new"]
    assert pipe.is_fifo()
