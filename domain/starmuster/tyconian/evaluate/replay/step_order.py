"""Hands the lifepath a build's steps in turn, and faults those that are missing or out of place."""

from abc import abstractmethod
from collections.abc import Callable

from starmuster.core.catalog import Catalog, E
from starmuster.core.findings import Findings, Patch, add, remove, replace
from starmuster.core.text import near_names
from starmuster.tyconian.content.entries import Occupation, School
from starmuster.tyconian.evaluate.replay.plainest import Assumed
from starmuster.tyconian.rules.life import FREE, HELD, MISHAP, OBLIGED, Career, Life
from starmuster.tyconian.rules.source import Source, Step
from starmuster.tyconian.schemas.bounds import MAX_STEPS

STEPS = "/build/steps"
_SERVICE = ("term", "muster_out")
_CHILDHOOD = ("attributes", "background")
_BEFORE_SERVICE = (*_CHILDHOOD, "school")
_RULE_OF_STEP = {"background": "background_skills", "muster_out": "mustering_out"}


class StepOrder(Source):
    """`rest` gives what comes after the recorded steps, and what the last of them lacks.

    With no `rest` a life must be whole. If it is not, `on_end` is called where the record stops,
    and the steps that would finish it gather in `assumed.steps`.
    """

    __slots__ = (
        "_faulted_to",
        "_next",
        "assumed",
        "findings",
        "giver",
        "on_end",
        "place",
        "recorded",
        "rest",
    )

    def __init__(
        self, life: Life, recorded: list[Step], findings: Findings, rest: Source | None = None
    ) -> None:
        super().__init__(life)
        self.recorded = recorded
        self.findings = findings
        self.rest = rest
        self.on_end: Callable[[], None] | None = None
        self.assumed = Assumed(life)
        # Where the step in hand is, if it is recorded, and who gives what it lacks, if anyone.
        self.place = ""
        self.giver: Source | None = None
        self._next = 0
        self._faulted_to = 0

    @abstractmethod
    def open(self, step: Step) -> None:
        """Starts on a step."""

    @abstractmethod
    def close(self) -> None:
        """Ends the step in hand, if there is one."""

    def finish(self) -> None:
        self.close()
        if self._next < len(self.recorded):
            message = f"The character died of old age at {self.life.age}; no step can follow."
            kinds = (*_BEFORE_SERVICE, "enlist", *_SERVICE)
            self._skip("age", message, self._run_of(kinds, self._next))

    def begin(self, kind: str) -> Step:
        if kind == "attributes":
            self._bring_forward()
        passed = _BEFORE_SERVICE if kind == "muster_out" else _CHILDHOOD[: kind == "background"]
        coming = self._peek(passed)
        if coming is None:
            return self._given(self._beyond(), kind)
        if coming == kind:
            return self._take()
        message = f"The {kind} step is missing here."
        return self._insert(kind, _RULE_OF_STEP.get(kind, "life_order"), message)

    def school(self) -> tuple[School, Step] | None:
        while (coming := self._peek(_CHILDHOOD)) == "school":
            index = self._next
            if school := self._named(self.life.content.schools, "school", index + 1):
                if reason := self.life.school_bar(school):
                    message = f"{school.name} cannot be tried: {reason}."
                    self._fault("education", message, _removing(index, index + 1), "/school")
                return school, self._take()
        if coming is None and self.rest and (chosen := self.rest.school()):
            self._start(chosen[1], "", self.rest)
            return chosen
        return None

    def occupation(self) -> tuple[Occupation, Step] | None:
        life = self.life
        while coming := self._peek(_BEFORE_SERVICE):
            index = self._next
            if coming != "enlist":
                self._skip_service()
                continue
            end = self._run_of(_SERVICE, index + 1)
            if occupation := self._named(life.content.occupations, "occupation", end):
                if bar := life.occupation_bar(occupation):
                    message = f"{occupation.name} cannot be tried: {bar[1]}."
                    self._fault(bar[0], message, _removing(index, end), "/occupation")
                return occupation, self._take()
        if life.careers and not self.rest:
            return None
        giver = self._beyond()
        if chosen := giver.occupation():
            self._start(chosen[1], "", giver)
        return chosen

    def term(self, career: Career) -> Step | None:
        coming, outlook = self._peek(_BEFORE_SERVICE), career.outlook
        if coming is None:
            giver = self._beyond()
            if step := giver.term(career):
                self._start(step, "", giver)
            return step
        if coming == "term":
            if outlook is not FREE and outlook not in OBLIGED and self._next >= self._faulted_to:
                rule = "survival" if outlook is MISHAP else "reenlistment"
                message = f"No further term is allowed: the character {outlook.value}."
                # The terms are played as recorded, so that the one fault gets one finding.
                self._faulted_to = self._run_of(("term",), self._next)
                self._fault(rule, message, _removing(self._next, self._faulted_to))
            return self._take()
        if outlook in OBLIGED:
            message = f"A term must come next: the character {outlook.value}."
            return self._insert(
                "term", "reenlistment" if outlook is HELD else "life_order", message
            )
        return None

    def _peek(self, passed: tuple[str, ...]) -> str | None:
        """The kind of the next step, after dropping any whose time has passed."""
        self.close()
        recorded = self.recorded
        while self._next < len(recorded):
            kind: str = recorded[self._next]["step"]
            if kind not in passed:
                return kind
            message = f"The time for a {kind} step has passed."
            self._skip("life_order", message, self._run_of(passed, self._next))
        return None

    def _take(self) -> Step:
        index = self._next
        self._next = index + 1
        step, is_last = self.recorded[index], self._next == len(self.recorded)
        self._start(step, f"{STEPS}/{index}", self.rest if is_last else None)
        return step

    def _start(self, step: Step, place: str, giver: Source | None) -> None:
        self.place, self.giver = place, giver
        self.open(step)

    def _given(self, giver: Source, kind: str) -> Step:
        step = giver.begin(kind)
        self._start(step, "", giver)
        return step

    def _beyond(self) -> Source:
        if self.on_end:
            self.on_end()
            self.on_end = None
        return self.rest or self.assumed

    def _insert(self, kind: str, rule: str, message: str) -> Step:
        """Goes on with an assumed step, which the lifepath fills in as the fix's value."""
        step = self._given(Assumed(self.life), kind)
        fits = len(self.recorded) < MAX_STEPS
        last = len(self.recorded) - 1
        room = [] if fits else _removing(last, last + 1)
        self._fault(rule, message, [*room, add(f"{STEPS}/{self._next}", step)])
        return step

    def _bring_forward(self) -> None:
        """Attributes that are recorded too late are still the character's: the fix moves them."""
        recorded = self.recorded
        late = next((i for i, step in enumerate(recorded) if step["step"] == "attributes"), 0)
        if late:
            place = f"{STEPS}/{late}"
            fix = [remove(place), add(f"{STEPS}/0", recorded[late])]
            self.findings.error("life_order", place, "The attributes step must come first.", fix)

    def _skip_service(self) -> None:
        end = self._run_of(_SERVICE, self._next)
        if refused := self.life.refused_by:
            message = f"The acceptance roll for {refused[-1].name} failed, so no service follows."
            self._skip("enlistment", message, end, refused[-1].origin_of_throws)
        else:
            self._skip("life_order", "Service must follow acceptance into an occupation.", end)

    def _named(self, catalog: Catalog[E], field: str, end: int) -> E | None:
        """The next step's school or occupation, or the nearest; with none near, skips to `end`."""
        name = self.recorded[self._next][field]
        if found := catalog.find(name):
            return found
        message = catalog.unknown(name, field)
        if near := near_names(name, catalog.by_name, 1):
            fix = [replace(f"{STEPS}/{self._next}/{field}", near[0])]
            self._fault("unknown_name", message, fix, f"/{field}")
            return catalog[near[0]]
        self._fault("unknown_name", message, _removing(self._next, end), f"/{field}")
        self._next = end
        return None

    def _run_of(self, kinds: tuple[str, ...], start: int) -> int:
        """Where the run of steps of these kinds ends."""
        while start < len(self.recorded) and self.recorded[start]["step"] in kinds:
            start += 1
        return start

    def _skip(self, rule: str, message: str, end: int, origin: str = "") -> None:
        place = f"{STEPS}/{self._next}"
        self.findings.error(rule, place, message, _removing(self._next, end), origin)
        self._next = end

    def _fault(self, rule: str, message: str, fix: Patch, field: str = "") -> None:
        self.findings.error(rule, f"{STEPS}/{self._next}{field}", message, fix)


def _removing(start: int, end: int) -> Patch:
    return [remove(f"{STEPS}/{index}") for index in reversed(range(start, end))]
