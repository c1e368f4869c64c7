"""Keeps a copy of the editor's unsaved work on disk, so that a crash or a power cut loses none of it."""

import secrets
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from game.content.drafts import Draft, save_draft
from game.content.files import BadFile
from game.folders import user_folder

_NAME = "table.toml"


class Backup:
    """An ordinary scenario file in a folder of its own. The writing is another thread's, which asks no rule."""

    def __init__(self, recovered: Path | None = None) -> None:
        self.path = recovered or _folder() / secrets.token_hex(6) / _NAME
        # Why the last copy could not be written.
        self.trouble: BadFile | None = None
        self._thread = ThreadPoolExecutor(1, "backup")
        self._job: Future[None] | None = None

    def keep(self, draft: Draft | None) -> None:
        """Returns at once. None says that there is nothing to lose, and removes the copy."""
        if self._job:
            self._job.cancel()
        self._job = self._thread.submit(self._write, draft)

    def close(self) -> None:
        """Waits for the disk."""
        self._thread.shutdown()
        if self._job:
            self._job.result()

    def _write(self, draft: Draft | None) -> None:
        try:
            if draft:
                save_draft(draft, self.path, overwrite=True)
            else:
                discard(self.path)
            self.trouble = None
        except BadFile as error:
            self.trouble = error


def left_behind() -> Path | None:
    """The latest work that was neither saved nor discarded."""
    with suppress(OSError):
        return max(_folder().glob(f"*/{_NAME}"), key=lambda path: path.stat().st_mtime_ns, default=None)
    return None


def discard(backup: Path) -> None:
    shutil.rmtree(backup.parent, ignore_errors=True)


def _folder() -> Path:
    return user_folder() / "unsaved"
