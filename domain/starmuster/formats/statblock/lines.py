"""Turns pasted text into plain lines, and keeps users' own words from being read as figures."""

import re
from collections.abc import Iterable

from starmuster.core.errors import InvalidInput

MAX_BLOCK_LENGTH = 20_000

# While a block is read, each «literal» stands as one private-use character.
_FIRST_STAND_IN = 0xF0000
STAND_INS = "\U000f0000-\U000fffff"
_STAND_IN = re.compile(f"[{STAND_INS}]")
_LITERAL = re.compile(rf"«((?:[^«»\\\r\n]|\\[^«»\r\n])*+)»|[{STAND_INS}]")
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-f]{1,6})\}|(.))", re.IGNORECASE)
# What Discord would take for markup. It shows a backslash and a mark as the mark alone.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|(?<=:)/")
_NEVER_SHOWN = "«»@"

_SAME_MARKS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u02bc\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2022\u00b7\u25aa\u25e6\u2023\u25cf\u25a0\u2043\u25ba\u2502", "|")
    | {"\u00d7": "x", "\u2044": "/", "\u2153": ".33", "\u2154": ".67", "\u2026": "..."}
    # Full-width letters, digits and marks.
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)
# A terminal's colour codes, controls, and marks with no width that join nothing.
_UNSEEN = re.compile(
    r"\x1b\[[0-9;]{0,20}m"
    r"|[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_DECORATION = re.compile(
    r"^ ?(?:```|~~~)[a-z]{0,12} ?$|[*`]|~~|\\(?=[^\w ])|(?<![^\W_])_++|(?<!_)_++(?![^\W_])"
    r"|\[/?(?:[biu]|code|quote)\]|</?(?:[biup]|br|em|strong|pre|code) ?/?>",
    re.IGNORECASE,
)
_LEADERS = re.compile(r"[.=\-]{3,}+")
_QUOTED_NUMBER = re.compile(
    r"""(?<!\w)(["'])(?=[A-Z +\-]{0,6}[0-9])([+\-]?(?:Cr ?)?[0-9A-F][0-9A-F,./%\-]{0,15})\1""", re.I
)
_BULLETS = re.compile(r"(?:[>#|] ?|[+\-] |-(?![0-9])|[0-9]{1,2}[.)] )*+")
_TWO_CELLS = re.compile(r"\|([^|]++)\|([^|]++)\|")
_BAR = re.compile(r" ?\|[ |]*+([0-9+]?)")
_CONTENT = re.compile(rf"[^\W_]|[{STAND_INS}]")


class Literals:
    """Swaps each «literal» of a text for a placeholder while the text is read, and back."""

    def __init__(self) -> None:
        self._texts: list[str] = []

    def hide(self, text: str) -> str:
        return _LITERAL.sub(self._stand_in, text)

    def show(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._texts[ord(found[0]) - _FIRST_STAND_IN], text)

    def _stand_in(self, found: re.Match[str]) -> str:
        self._texts.append(found[0] if found[1] is None else _ESCAPE.sub(_unescaped, found[1]))
        return chr(_FIRST_STAND_IN + len(self._texts) - 1)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[2]:
        return "\n" if escape[2] == "n" else escape[2]
    code = int(escape[1], 16)
    return escape[0] if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)


def literal(text: str) -> str:
    """Writes any text as a «literal», which imports exactly and which Discord shows as it is."""
    escaped = _MARKUP.sub(r"\\\g<0>", text).replace("\n", "\\n")
    shown = (
        c if c.isprintable() and c not in _NEVER_SHOWN else f"\\u{{{ord(c):x}}}" for c in escaped
    )
    return f"«{''.join(shown)}»"


def needs_no_literal(text: str) -> bool:
    """Whether a text needs no literal to get through both `tidied` and Discord."""
    return bool(text) and tidied(text) == text and literal(text) == f"«{text}»"


def has_content(text: str) -> bool:
    return bool(_CONTENT.search(text))


def tidied(line: str) -> str:
    """A line without what editors, forums and chat add: markup, bullets, quotes and odd spaces."""
    line = " ".join(line.translate(_SAME_MARKS).split())
    line = _UNSEEN.sub("", line)
    line = " ".join(_LEADERS.sub(" ", _DECORATION.sub("", line)).split())
    line = _unquoted(_QUOTED_NUMBER.sub(r"\2", line))
    if cells := _TWO_CELLS.fullmatch(line):
        line = f"{cells[1].strip(' :')}: {cells[2].strip()}"
    line = _unquoted(_BULLETS.sub("", line, count=1).rstrip("| "))
    return _BAR.sub(lambda bar: f" {bar[1]}" if bar[1] else "; ", line)


def _unquoted(line: str) -> str:
    """Takes off quote marks round the line, and one that opens or closes the whole block."""
    for mark in "\"'":
        if line[:1] == line[-1:] == mark and (mark == "'" or line.count(mark) == 2):
            return line[1:-1].strip()
    if line.count('"') % 2:
        return (line[1:] if line[0] == '"' else line.removesuffix('"')).strip()
    return line


def rows_of(text: str, literals: Literals) -> Iterable[tuple[int, str]]:
    """Each line as it was typed, with its number and with its literals hidden."""
    if len(text) > MAX_BLOCK_LENGTH:
        raise InvalidInput(
            f"A stat block may hold {MAX_BLOCK_LENGTH:,} characters, and this has {len(text):,}. "
            "Send one character at a time."
        )
    return enumerate(literals.hide(text).splitlines(), 1)
