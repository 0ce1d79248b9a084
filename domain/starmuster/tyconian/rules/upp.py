"""The UPP of a sheet that may not give every score."""

from starmuster.tyconian.content.throws import ATTRIBUTES, Scores
from starmuster.tyconian.schemas.sheet import UPP_DIGITS, upp_of


def known_upp(scores: Scores) -> str | None:
    """Without Psi if that is unknown; None if another score is, or one has no digit."""
    shown = {"Psi": 0, **scores}
    if len(shown) < len(ATTRIBUTES) or not all(0 <= n < len(UPP_DIGITS) for n in shown.values()):
        return None
    return upp_of(shown) if "Psi" in scores else upp_of(shown).partition("-")[0]
