"""Reads a sheet's attributes, from wherever it gives them."""

import re

from starmuster.core.errors import pointer_to
from starmuster.core.findings import Patch, remove, replace
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case
from starmuster.tyconian.rules.upp import known_upp
from starmuster.tyconian.schemas.sheet import UPP_DIGITS

_UPP = f"{PAPER}/upp"
_SEPARATORS = re.compile(r"[\W_]+")
_DIGITS = {digit: score for score, digit in enumerate(UPP_DIGITS)}


def read_scores(case: Case) -> None:
    sheet, most = case.sheet, case.content.procedure.attribute_maximum
    written = _by_attribute(case, "attributes")
    case.upp = _read_upp(case)
    scores = {**case.upp, **written}
    for name, score in scores.items():
        least = 0 if name in aging_attributes(case) else 1
        if least <= score <= most:
            case.scores[name] = score
            continue
        rule = "social_standing" if name == "Soc" and score < least else "attribute_range"
        message = f"{name} is {score}; it must be from 1 to {most}."
        fix = set_score(case, name, most if score > most else 1)
        case.findings.error(rule, place_of(case, name), message, fix)
    if scores:
        sheet["attributes"] = {name: scores[name] for name in ATTRIBUTES if name in scores}
    if upp := known_upp(scores):
        sheet["upp"] = upp
    _compare_upp(case)
    case.rolled = _by_attribute(case, "rolled_attributes")
    case.maximums = _by_attribute(case, "maximums")
    if damage := _by_attribute(case, "damage"):
        _check_damage(case, damage)


def aging_attributes(case: Case) -> frozenset[str]:
    derived = case.content.derived
    if "aging attributes" not in derived:
        bands = case.content.aging.bands
        derived["aging attributes"] = frozenset(name for band in bands for name in band.saves)
    names: frozenset[str] = derived["aging attributes"]
    return names


def may_have_died_in_creation(case: Case) -> bool:
    """Death by aging leaves an attribute at 0, and comes before mustering out."""
    if case.paper.get("alive"):
        return False
    return any(not case.scores.get(name) for name in aging_attributes(case))


def place_of(case: Case, name: str, field: str = "attributes") -> str:
    written = case.places.get((field, name))
    return _UPP if written is None else f"{PAPER}/{field}{pointer_to(written)}"


def set_score(case: Case, name: str, score: int) -> Patch:
    """Changes an attribute in each place that gives it."""
    fix = [replace(place_of(case, name), score)] if ("attributes", name) in case.places else []
    if name in case.upp:
        fix.append(replace(_UPP, known_upp({**case.upp, name: score})))
    return fix


def _by_attribute(case: Case, field: str) -> dict[str, int]:
    if field not in case.paper:
        return {}
    attributes = case.content.attributes
    scores: dict[str, int] = {}
    for written, score in case.paper[field].items():
        attribute = attributes.find(written)
        if attribute and attribute.name not in scores:
            scores[attribute.name] = score
            case.places[field, attribute.name] = written
            continue
        pointer = f"{PAPER}/{field}{pointer_to(written)}"
        if attribute:
            rule, message = "duplicate", f"{attribute.name} is given twice."
        else:
            rule, message = "unknown_name", attributes.unknown(written, "attribute")
        case.findings.error(rule, pointer, message, [remove(pointer)])
    case.sheet[field] = scores
    return scores


def _read_upp(case: Case) -> dict[str, int]:
    written = case.paper.get("upp", "")
    digits = _SEPARATORS.sub("", written).upper()
    if len(digits) in (6, 7) and all(digit in _DIGITS for digit in digits):
        return {name: _DIGITS[digit] for name, digit in zip(ATTRIBUTES, digits, strict=False)}
    if written.strip():
        message = f"{written[:40]!r} is no UPP: six hex digits, then Psi if known, as in 687B9C-4."
        case.findings.error("upp", _UPP, message, [remove(_UPP)])
    return {}


def _compare_upp(case: Case) -> None:
    agreed = {name: case.scores.get(name, score) for name, score in case.upp.items()}
    if agreed != case.upp:
        differences = "; ".join(
            f"{name} {score}, not {agreed[name]}"
            for name, score in case.upp.items()
            if agreed[name] != score
        )
        message = f"The UPP does not agree with the attributes: it gives {differences}."
        case.findings.error("upp", _UPP, message, [replace(_UPP, known_upp(agreed))])


def _check_damage(case: Case, damage: dict[str, int]) -> None:
    for name, amount in list(damage.items()):
        if amount < 0:
            pointer = place_of(case, name, "damage")
            case.findings.error("damage", pointer, "Damage cannot be negative.", [remove(pointer)])
            del damage[name]
