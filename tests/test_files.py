import os
import stat

import pytest

import ontocrawl
from ontocrawl.cli.output.formats import text_output
from ontocrawl.files import replace_file, replacing


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def export(path):
    with text_output(path) as out:
        out.write("new")


def save_wrapper(path):
    ontocrawl.learn_wrapper([("<p><b>9.99</b>", {"price": ["9.99"]})]).save(path)


@pytest.mark.parametrize("write", [export, save_wrapper])
@pytest.mark.parametrize("bits", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path, write, bits):
    (real := tmp_path / "real").write_text("old")
    real.chmod(bits)
    os.utime(real, (0, 0))
    (link := tmp_path / "link").symlink_to(real)
    write(link)
    assert link.is_symlink() and real.read_text() != "old"
    assert mode(real) == bits and real.stat().st_mtime > 0
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_new_file_has_the_usual_mode(tmp_path):
    (usual := tmp_path / "usual").touch()
    replace_file(tmp_path / "new", b"")
    assert mode(tmp_path / "new") == mode(usual)


def test_a_draft_is_private_and_a_failure_leaves_the_old_file(tmp_path):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        assert [mode(draft) for draft in tmp_path.glob(".*")] == [0o600]
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
