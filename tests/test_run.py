import sys

import run


def test_the_path_file_finds_a_folder_with_any_name_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "José Álvarez's игры"
    file = root / ".venv/Lib/site-packages/_editable_impl_rank_and_rabble.pth"
    file.parent.mkdir(parents=True)
    file.write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    monkeypatch.setattr(sys, "path", sys.path[:])
    run.mend_path_file()
    exec(file.read_text(encoding="ascii"))
    assert sys.path[-1] == str(root)
