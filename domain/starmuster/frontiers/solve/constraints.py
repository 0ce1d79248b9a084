"""A request's constraints, checked and joined with its `base`."""

from typing import Any

from starmuster.core.errors import InvalidInput, Unsatisfiable, pointer_to
from starmuster.core.names import NameStyle
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.frontiers.content.entries import HIGHEST_SCORE, Psa, Race, Role
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.events import ADVANCES
from starmuster.frontiers.schemas.request import FrontiersRequest
from starmuster.frontiers.schemas.sheet import FrontiersSheet

# The constraints that the dice and a role cannot be left to meet.
_SEARCHED = ("min_attributes", "min_skills", "base", "min_age", "profession")


def name_style(race: Race, content: FrontiersContent) -> NameStyle:
    styles = content.name_styles
    return styles.find(race.name_style or race.name) or styles.entries[0]


class Demands:
    """Raises for a name that does not exist, and for each clash that needs no search to see."""

    def __init__(self, request: FrontiersRequest, content: FrontiersContent) -> None:
        self.request = request
        self.content = content
        self.need_a_search = not request.keys().isdisjoint(_SEARCHED)
        self.base: FrontiersBuild = request.get("base", {})
        # Each advance in play was priced on creation as it stands, so creation is then over.
        self.base_has_advanced = any(e["event"] in ADVANCES for e in self.base.get("play", ()))
        self.name: str | None = self._agreed("name")
        self.gender: str | None = self._agreed("gender")
        self.earned_xp: int = self._agreed("earned_xp") or 0
        self.youngest = max(request.get("min_age", 0), self.base.get("age", 0))
        self.oldest = min(request.get("max_age", MAX_NUMBER), self.base.get("age", MAX_NUMBER))
        self.scores = self._scores()
        self.skills = request.get("min_skills", {})
        for name, level in self.skills.items():
            self._check_skill(name, level)
        self.profession = None
        if "profession" in request:
            found = content.professions.require(request["profession"], "profession", "/profession")
            self.profession = found.name
        self.psas = self._psas()
        self.races = self._races()
        self.role_name: str | None = self._agreed("role")
        self.roles = self._roles()

    def sent(self, *fields: str) -> list[str]:
        """Pointers to those of the fields that the request or its base holds."""
        own = [f"/{field}" for field in fields if field in self.request]
        return own + [f"/base/{field}" for field in fields if field in self.base]

    def _agreed(self, field: str) -> Any:
        asked, had = self.request.get(field), self.base.get(field)
        if asked is None or had is None:
            return had if asked is None else asked
        catalog = getattr(self.content, f"{field}s", None)
        same = catalog and catalog.find(asked) and catalog.find(asked) is catalog.find(had)
        if not (same or name_key(str(asked)) == name_key(str(had))):
            detail = f"The request's {field} is {asked}, and the base's is {had}."
            raise Unsatisfiable(detail, *self.sent(field))
        return asked

    def _scores(self) -> dict[str, int]:
        content, scores = self.content, dict[str, int]()
        for name, least in self.request.get("min_attributes", {}).items():
            pointer = pointer_to("min_attributes", name)
            entry = content.racial_abilities.find(name) or content.attributes.require(
                name, "attribute", pointer
            )
            if least > HIGHEST_SCORE:
                raise Unsatisfiable(f"No score can pass {HIGHEST_SCORE}.", pointer)
            scores[entry.name] = max(least, scores.get(entry.name, 0))
        return scores

    def _check_skill(self, name: str, level: int) -> None:
        content, pointer = self.content, pointer_to("min_skills", name)
        if content.skill_index.find(name, None, content.races.entries[0]).custom:
            own = (name_key(skill["name"]) for skill in self.base.get("skills", ()))
            if name_key(name) not in own:
                raise InvalidInput.at(pointer, content.skills.unknown(name, "skill"))
        if level > content.top_level:
            raise Unsatisfiable(f"No skill can pass level {content.top_level}.", pointer)

    def _psas(self) -> tuple[Psa, ...]:
        content, slots = self.content, self.content.budgets.psa_slots
        psas = tuple(
            dict.fromkeys(
                content.psas.require(name, "PSA", f"{place}/{index}")
                for place, source in (("/base/psas", self.base), ("/psas", self.request))
                for index, name in enumerate(source.get("psas", ()))
            )
        )
        if len(psas) > slots:
            detail = f"That is {len(psas)} PSAs; a character has at most {slots}."
            raise Unsatisfiable(detail, *self.sent("psas"))
        return psas

    def _races(self) -> list[Race]:
        content, races = self.content, list(self.content.races.entries)
        if (name := self._agreed("race")) is not None:
            races = [content.races.require(name, "race", self.sent("race")[0])]
        if self.youngest > self.oldest:
            detail = f"The age must be at least {self.youngest} and at most {self.oldest}."
            raise Unsatisfiable(detail, *self.sent("min_age", "max_age", "age"))
        fitting = [r for r in races if r.prime_age <= self.oldest and self.youngest <= r.lifespan]
        if not fitting:
            prime, last = min(r.prime_age for r in races), max(r.lifespan for r in races)
            who = f"{races[0].name} characters" if name else "Characters"
            detail = f"{who} are {prime} to {last} years old."
            raise Unsatisfiable(detail, *self.sent("min_age", "max_age", "age", "race"))
        if "gender" in self.request and "gender" not in self.base:
            fitting = [race for race in fitting if name_style(race, content).genders]
            if not fitting:
                detail = "No race that the request allows has genders."
                raise Unsatisfiable(detail, *self.sent("gender", "race", "min_age", "max_age"))
        for ability in self.scores:
            if ability not in content.attributes.by_name:
                fitting = [race for race in fitting if content.abilities_of[race].get(ability)]
                if not fitting:
                    detail = f"No race that the request allows has a score in {ability}."
                    raise Unsatisfiable(detail, *self.sent("min_attributes", "race"))
        return fitting

    def _roles(self) -> list[Role]:
        """The role asked for, or else those that suit the other constraints best."""
        content, roles = self.content, list(self.content.roles.entries)
        if "role" in self.request and "role" not in self.base:
            return [content.roles.require(self.request["role"], "role", "/role")]
        if self.role_name and (role := content.roles.find(self.role_name)):
            return [role]
        if not (self.psas or self.profession or self.skills or self.base):
            return roles
        levels = [(level, name) for name, level in self.skills.items()]
        levels += [(skill["level"], skill["name"]) for skill in self.base.get("skills", ())]
        for item in self.base.get("suites", ()):
            if suite := content.suites.find(item["name"]):
                levels += [(item["level"], name) for name in content.members[suite]]
        race = self.races[0]
        find, top = content.skill_index.find, content.top_level
        refs = [(min(level, top), find(name, None, race)) for level, name in levels]
        bought = [(n, ref.name) for n, ref in refs if n > content.free_levels[race].get(ref.key, 0)]
        found = (content.disadvantages.find(d["name"]) for d in self.base.get("disadvantages", ()))
        barred = {name_key(entry.bars) for entry in found if entry and entry.bars}

        def suits(role: Role) -> tuple[bool, bool, bool, int, int]:
            first, key = content.psas[role.psas[0]], content.skills_of[role].key
            return (
                key.group not in barred,
                first in self.psas,
                content.profession_of[first] == self.profession,
                sum(content.totals[n] for n, name in bought if name in content.taught_by[first]),
                any(content.psas[name] in self.psas for name in role.psas),
            )

        ranks = [suits(role) for role in roles]
        best = max(ranks)
        return [role for role, rank in zip(roles, ranks, strict=True) if rank == best]

    def unmet_by(self, sheet: FrontiersSheet, race: Race) -> list[str]:
        """Pointers to the constraints on scores, skills and PSAs that a sheet misses."""
        find = self.content.skill_index.find
        levels = {find(s["name"], s.get("subject"), race).key: s["level"] for s in sheet["skills"]}
        scores = sheet["attributes"] | {
            a["name"]: a.get("score", 0) for a in sheet["racial_abilities"]
        }
        checks = {
            "min_attributes": all(scores[name] >= least for name, least in self.scores.items()),
            "min_skills": all(
                levels.get(find(name, None, race).key, -1) >= n for name, n in self.skills.items()
            ),
            "psas": all(psa.name in sheet["psas"] for psa in self.psas),
            "profession": self.profession in (None, sheet.get("profession")),
            "min_age": sheet["age"] >= self.youngest,
        }
        return [f"/{field}" for field, met in checks.items() if not met]
