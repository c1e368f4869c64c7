"""Keeps a battle saved as it is played. The encoding and the disk are another thread's, which asks no rule."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from game.content.files import BadFile
from game.content.saves.folder import fresh_path, saves_folder
from game.content.saves.format import Writer, read_summary
from game.content.writing import FileInUse
from game.rules.record import Entry, Record

MAX_NAME = 80
_open: WeakSet["Autosaver"] = WeakSet()


class Autosaver:
    """`resumed` is the file that the record was just read from.

    Play goes on in that file if it is one of the player's autosaves. A named save, or a file from elsewhere, is left
    as it is, and so is one that another window has written since. If another program holds the file open, play goes
    on in a new one, and the old is deleted once it is free.
    """

    def __init__(self, record: Record, resumed: Path | None = None) -> None:
        self.record = record
        self._folder, self._title = saves_folder(), record.start.scenario.name
        self.path = resumed if resumed and self._is_autosave(resumed) else fresh_path(self._folder, self._title)
        self._stamp = _stamp(self.path)
        self._writer = Writer(record.start, record.players)
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._job: Future[None] | None = None
        self._warning: str | None = None
        self._failing = False
        self._superseded: list[Path] = []
        self._handed_over = record.battle
        _open.add(self)

    def save(self) -> None:
        """Call after every order, undo and redo. Returns at once."""
        if self in _open:
            if self._job:
                self._job.cancel()
            self._handed_over = self.record.battle
            self._job = self._thread.submit(self._write, list(self.record.entries))

    def take_warning(self) -> str | None:
        """Why saving has stopped working. Given once, until saving has worked again."""
        if self._job and self._job.done() and not self._job.cancelled():
            # Anything but trouble with the disk is a bug, which must not pass in silence.
            self._job.result()
        warning, self._warning = self._warning, None
        return warning

    def save_as(self, name: str) -> Path:
        """Keeps this moment under a name, in a file of its own. Raises `BadFile`."""
        name = " ".join(name.split())[:MAX_NAME] or self._title or "Battle"
        path = fresh_path(self._folder, name)
        Writer(self.record.start, self.record.players).write(self.record.entries, path, name)
        return path

    def close(self) -> bool:
        """Saves whatever is still unsaved, and waits for that. False if the battle is not safely on disk."""
        if self in _open:
            if self.record.battle is not self._handed_over:
                self.save()
            _open.discard(self)
            self._thread.shutdown()
            if self._failing:
                self._write(self.record.entries)
            self._delete_superseded()
        return not self._failing and not (self._job and self._job.exception())

    def _is_autosave(self, path: Path) -> bool:
        with suppress(OSError, BadFile):
            return path.parent.samefile(self._folder) and path.suffix == ".json" and not read_summary(path).name
        return False

    def _write(self, entries: list[Entry]) -> None:
        if _stamp(self.path) not in (self._stamp, None):
            self.path = fresh_path(self._folder, self._title)
        try:
            try:
                self._writer.write(entries, self.path)
            except FileInUse:
                self._writer.write(entries, fresh := fresh_path(self._folder, self._title))
                self._superseded.append(self.path)
                self.path = fresh
        except BadFile as fault:
            if not self._failing:
                self._warning = f"The battle is not being saved, but play goes on. {fault}"
            self._failing = True
        else:
            self._stamp, self._failing = _stamp(self.path), False
            self._delete_superseded()

    def _delete_superseded(self) -> None:
        for path in self._superseded[:]:
            with suppress(OSError):
                path.unlink(missing_ok=True)
                self._superseded.remove(path)


def open_autosavers() -> list[Autosaver]:
    return list(_open)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever anyone writes the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
