"""Pieces of sheets, to be joined with `|`."""

from tests.tyconian.evaluate.sheet_check.helpers import skills

HUMAN = {"race": "Human"}
COLLEGE = {"school": "College", "graduated": True, "honours": False}
NAVAL = {"school": "Naval Academy", "graduated": True}
GRADUATE = {"school": "Graduate School", "graduated": True}
MEDICAL = {"school": "Medical School", "graduated": True}


def served(occupation, terms=None, **more):
    career = {"occupation": occupation, **({} if terms is None else {"terms": terms}), **more}
    return {"careers": [career]}


def careers(*names, terms=1):
    return {"careers": [{"occupation": name, "terms": terms} for name in names]}


def scores(**values):
    return {"attributes": values}


def rolled(**values):
    return {"rolled_attributes": values}


def schools(*entries):
    return {"education": list(entries)}


def knows(**levels):
    return {"skills": skills(**levels)}


def officer(occupation, terms, rank, **more):
    return served(occupation, terms, officer=True, rank=rank, **more)


SCOUT = HUMAN | served("Scout", 1) | {"age": 22}
SEVEN = ["ATV", "Handgun", "Brawling", "Stealth", "Recon", "Bow", "Admin"]
MIND = HUMAN | scores(Int=3, Edu=3) | {"age": 30}
