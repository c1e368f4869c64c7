"""Standard output and error, when they go to a file or to another program."""

import errno
import io
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

OUTPUT_LOST = 1
# Windows calls a closed pipe an invalid argument.
_READER_GONE = (errno.EPIPE, errno.EINVAL)


class _Output(io.FileIO):
    """Ends the program at the first write that fails, whichever library is writing."""

    _failed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        if self._failed:
            return len(memoryview(data))  # Python flushes once more as it exits.
        try:
            return super().write(data)
        except OSError as error:
            self._failed = True
            # A reader such as `head` leaves on purpose.
            if error.errno not in _READER_GONE:
                print(f"rabble: standard output cannot be written ({error.strerror})", file=sys.stderr)
            sys.exit(OUTPUT_LOST)


def set_up_streams() -> None:
    """Redirected text is UTF-8 on every system. A terminal keeps its encoding, and gets escapes for what that lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if (original := sys.__stdout__) and original is sys.stdout and not original.isatty():
        output = io.BufferedWriter(_Output(original.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(output, "utf-8", "backslashreplace", line_buffering=True)
