from fractions import Fraction

from tests.tyconian.evaluate.sheet_check.helpers import BOOK

SEVENS = dict.fromkeys(("Str", "Dex", "End", "Int", "Edu", "Soc", "Psi"), 7)


def quote(occupation, terms=1, book=BOOK, options=None, **more):
    plan = {"occupation": occupation, "terms": terms, **more}
    return book.act("plan", {"plan": plan, "options": options or {}})


def fraction(figure):
    return Fraction(figure["exact"])


def ranks(answer):
    return {(r["officer"], r["rank"]): fraction(r) for r in answer["odds"]["ranks"] if fraction(r)}
