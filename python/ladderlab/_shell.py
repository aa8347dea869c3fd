"""Commands that we print for the user to paste."""

import re
import shlex
import sys


def command_line(program: str, *arguments: str) -> str:
    """Quoted for this system's shell: on Windows, so that both cmd and PowerShell take it."""
    if sys.platform != "win32":
        return shlex.join([program, *arguments])
    # PowerShell reads a line that begins with a quotation mark as a string, so the drive stays out.
    drive = program[:3] if program[1:3] == ":\\" else ""
    return drive + " ".join(
        word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"'
        for word in (program.removeprefix(drive), *arguments)
    )
