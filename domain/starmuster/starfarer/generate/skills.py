"""Spends the skills area: the role's key skill, its others, a pastime or two, then the rest."""

from starmuster.core.stream import Stream
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.generate.roles import Profile, Tables
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for, specialization_cap, triangle
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.solve.minimums import limiting_skill

_ROLE_DRAWS = 12
_ROLE_SKILLS = 6
_PASTIMES = 2
_ROUNDS = 4


class Trainer:
    """Never changes a skill that the base lists."""

    __slots__ = ("character", "left", "stream")

    def __init__(self, character: Character, stream: Stream, points: int) -> None:
        self.character = character
        self.stream = stream
        self.left = points

    def train(self, profile: Profile, tables: Tables) -> None:
        below, character = self.stream.below, self.character
        # A good quarter of the area goes to the key skill.
        wanted = level_for(character.bases()["skills"] * (26 + below(12)) // 100)
        key = self._learn(self._key_skill(profile), wanted)
        top = max(key.level if key else 0, wanted - 2, 2)
        if key and below(4):
            self._specialize(key)
        self._learn_role_skills(profile.skills, top)
        for _ in range(_PASTIMES if tables.pastimes else 0):
            family = tables.pastimes[below(len(tables.pastimes))]
            ref = family[below(len(family))] if len(family) > 1 else family[0]
            if ref.key not in character.skills:
                self._learn(ref, min(1 + below(3), top - 1))
        if self.left:
            self._use_up(profile, tables, top)

    def _key_skill(self, profile: Profile) -> SkillRef:
        """Where the role leaves the category open, one that is already held comes first."""
        refs, skills = profile.key_skills, self.character.skills
        if len(refs) == 1:
            return refs[0]
        held = [skills[ref.key] for ref in refs if ref.key in skills]
        return max(held, key=lambda skill: skill.level).ref if held else self.stream.pick(refs)

    def _learn_role_skills(self, deck: list[SkillRef], top: int) -> None:
        below = self.stream.below
        seen: set[str] = set()
        for _ in range(_ROLE_DRAWS if deck else 0):
            ref = deck[below(len(deck)) if seen else 0]
            if ref.key in seen:
                continue
            wanted = top - 1 - (len(seen) + 1) // 3 - below(2)
            level = wanted if wanted > 1 else 1
            seen.add(ref.key)
            # Half of what is left at most, so that the list tapers.
            most = level_for((self.left + 1) // 2)
            skill = self._learn(ref, level if level < most else most)
            if skill and skill.level > 2 and not below(5):
                self._specialize(skill)
            if len(seen) == _ROLE_SKILLS or self.left < 3:
                return

    def _learn(self, ref: SkillRef, level: int) -> HeldSkill | None:
        """As near to the level as the limits and the points allow, with any limiting skill."""
        character = self.character
        skill = character.skills.get(ref.key) or HeldSkill(ref, ref.limit)
        limit = skill.limit
        if level > skill.level and self.left and not skill.pointer:
            if limit and limit not in character.attributes:
                needed = character.level_allowing(limit, triangle(level))
                limiting = limiting_skill(character, limit)
                if limiting and limiting.level < needed:
                    self._learn(limiting.ref, min(needed, level_for(self.left // 2)))
            points, reach = triangle(level), self._reach(skill)
            self._raise(skill, points if points <= reach else triangle(level_for(reach)))
        return skill if skill.level else None

    def _reach(self, skill: HeldSkill) -> int:
        """The highest place on the chart that the skill can be taken to now."""
        most, affordable = self.character.most_points(skill), skill.points + self.left
        return most if most < affordable else affordable

    def _raise(self, skill: HeldSkill, points: int) -> None:
        gain = points - skill.points
        if gain > 0:
            self.left -= gain
            self.character.skills[skill.ref.key] = skill
            self.character.raise_skill(skill, points)

    def _specialize(self, skill: HeldSkill) -> None:
        names = skill.ref.specializations
        if not names or skill.specializations or skill.pointer:
            return
        affordable = level_for(
            self.left // 3 // self.character.content.prices.specialization_factor
        )
        level = min(
            1 + self.stream.below(2) + skill.level // 9, specialization_cap(skill.level), affordable
        )
        if level:
            special = self.character.specialization(skill, self.stream.pick(names))
            special.level = level
            self.left -= special.price(level)

    def _use_up(self, profile: Profile, tables: Tables, top: int) -> None:
        """Raises what is held, short of the key skill; banks the last few CP; widens if need be."""
        skills = self.character.skills
        for round_number in range(_ROUNDS):
            bought = [s for s in skills.values() if s.level > s.free and not s.pointer]
            for skill in bought:
                if skill.level < top - 1 and skill.level + 1 - skill.banked <= self.left:
                    self._learn(skill.ref, skill.level + 1)
            if self.left <= top:
                for skill in bought:
                    self._raise(skill, min(self._reach(skill), triangle(skill.level + 1) - 1))
                    if not self.left:
                        return
            deck = profile.skills if round_number < _ROUNDS // 2 else tables.every_skill
            for ref in self.stream.sample(deck, 3):
                if ref.key not in skills:
                    self._learn(ref, top - 2)
            if not self.left:
                return
        for ref in (*profile.skills, *profile.key_skills, *tables.every_skill):
            skill = skills.get(ref.key) or HeldSkill(ref, ref.limit)
            if not skill.pointer:
                self._raise(skill, self._reach(skill))
            if not self.left:
                return
        self._specialize_widely()

    def _specialize_widely(self) -> None:
        """The last resort, when every skill stands at its limit."""
        character = self.character
        for skill in character.skills.values():
            for name in () if skill.pointer else skill.ref.specializations:
                special = character.specialization(skill, name)
                while special.level < specialization_cap(skill.level):
                    step = special.price(special.level + 1) - special.price(special.level)
                    if step > self.left:
                        break
                    special.level += 1
                    self.left -= step
