"""Words for a command that is pasted into a shell, where users' text must stay text."""

import os
import re
import shlex

ON_WINDOWS = os.name == "nt"

_MARK = "escaped:"
_CODE = r"\\u([0-9a-f]{4})"
# A terminal would act on these, or they would be changed as the command is printed.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
# Only double quotes mean the same to cmd.exe and PowerShell, and these act even within them.
_ACTIVE_ON_WINDOWS = r'[%$`"\u201c-\u201e]|\\\Z'
_BARE_ON_WINDOWS = r"(?a)\w[\w=./:+-]*|[a-z-]+"


def command_line(*words: str) -> str:
    """`campaign` with these arguments, to paste into this system's shell."""
    return " ".join(["campaign", *map(quoted, words)])


def quoted(word: str) -> str:
    r"""One argument for a POSIX shell or, on Windows, for both cmd.exe and PowerShell.

    What no quotes can protect is written by its code, as in `escaped:5\u0024`, for `unescaped`.
    """
    unsafe = f"{_UNPRINTABLE}|{_ACTIVE_ON_WINDOWS}" if ON_WINDOWS else _UNPRINTABLE
    # PowerShell drops an empty argument.
    if re.search(unsafe, word) or word.startswith(_MARK) or (ON_WINDOWS and not word):
        word = _MARK + re.sub(rf"{unsafe}|(?={_CODE})\\", lambda m: f"\\u{ord(m[0]):04x}", word)
    if not ON_WINDOWS:
        return shlex.quote(word)
    return word if re.fullmatch(_BARE_ON_WINDOWS, word) else f'"{word}"'


def unescaped(argument: str) -> str:
    """The word that `quoted` was given, from the argument that a shell made of it."""
    if not argument.startswith(_MARK):
        return argument
    return re.sub(_CODE, lambda code: chr(int(code[1], 16)), argument.removeprefix(_MARK))
