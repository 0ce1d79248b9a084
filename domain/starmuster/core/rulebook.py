"""A ruleset with its content: the one way in for HTTP, the command line and library users."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, cast

from starmuster.core.claims import check_claims
from starmuster.core.content import ContentData
from starmuster.core.contract import contract_of
from starmuster.core.crews import assemble_crew
from starmuster.core.document import FORMAT, CrewAnswer, Document, Quote, Report
from starmuster.core.errors import InvalidInput
from starmuster.core.findings import Finding, remove, verdict_of
from starmuster.core.packs import Pack, digest, load_content
from starmuster.core.reading import Source, read
from starmuster.core.ruleset import (
    BuildT,
    ContentT,
    Evaluation,
    OptionsT,
    RequestT,
    Ruleset,
    SheetT,
)
from starmuster.core.stream import fresh_seed, nth_seed
from starmuster.core.text import as_json, suggestion
from starmuster.core.whatif import change_between

# A document or request that `read` has checked against the ruleset's contract.
Checked = Mapping[str, Any]


class Rulebook(Generic[ContentT, OptionsT, BuildT, SheetT, RequestT]):
    """Methods that take a `Source` check it first: it may be JSON text or plain data.

    `data` and `version` load a stored version of the built-in content in place of today's.
    `house_options`, when given, hold whatever a document or request asks for.
    """

    def __init__(
        self,
        ruleset: Ruleset[ContentT, OptionsT, BuildT, SheetT, RequestT],
        packs: Sequence[Pack] = (),
        *,
        data: ContentData | None = None,
        version: str | None = None,
        house_options: Mapping[str, Any] | None = None,
    ) -> None:
        for pack in packs:
            if pack.ruleset != ruleset.id:
                detail = f"The pack {pack.name} is for {pack.data['ruleset']}, not {ruleset.id}."
                raise InvalidInput.at("/ruleset", detail)
        self.ruleset = ruleset
        self.contract = contract_of(ruleset)
        self.data = data or ruleset.built_in_data
        self.version = version or f"{ruleset.revision}.{digest(self.data)}"
        self.packs = [pack.ref for pack in packs]
        self.content = load_content(ruleset.content_type, self.data, packs, ruleset.check_content)
        self.default_options = read(ruleset.options_type, {})
        self.house_options = (
            None if house_options is None else read(ruleset.options_type, house_options)
        )

    def options_for(self, sent: Checked) -> OptionsT:
        """The options in force for a document or request, with every default filled in."""
        if self.house_options or not sent.get("options"):
            return self.house_options or self.default_options
        return cast(OptionsT, {**self.default_options, **sent["options"]})

    def changed_options(self, options: OptionsT) -> OptionsT:
        defaults = self.default_options
        return cast(OptionsT, {k: value for k, value in options.items() if value != defaults[k]})

    def generate(self, request: Source = b"{}") -> Document[BuildT, SheetT, OptionsT]:
        checked = read(self.ruleset.request_type, request)
        return self.generator(checked)(checked.get("seed") or fresh_seed())

    def generator(self, request: Checked) -> Callable[[str], Document[BuildT, SheetT, OptionsT]]:
        """What makes a document from any seed; a request that cannot be met fails here."""
        options = self.options_for(request)
        make = self.ruleset.generator(cast(RequestT, request), self.content, options)
        ruleset_id, version, packs = self.ruleset.id, self.version, self.packs
        changed = self.changed_options(options)

        def document(seed: str) -> Document[BuildT, SheetT, OptionsT]:
            build, sheet = make(seed)
            return {
                "ruleset": ruleset_id,
                "format": FORMAT,
                "content": version,
                "packs": packs[:],
                "seed": seed,
                "options": cast(OptionsT, {**changed}),
                "build": build,
                "sheet": sheet,
                "meta": {},
            }

        return document

    def batch(self, request: Source) -> Iterator[Document[BuildT, SheetT, OptionsT]]:
        """`count` characters, made as they are asked for."""
        return self.batch_of(read(self.contract.batch_request, request))

    def batch_of(self, request: Checked) -> Iterator[Document[BuildT, SheetT, OptionsT]]:
        seed, start = request.get("seed") or fresh_seed(), request.get("start", 0)
        single = {k: value for k, value in request.items() if k not in ("count", "start")}
        seeds = map(partial(nth_seed, seed), range(start, start + request["count"]))
        return map(self.generator(single), seeds)

    def crew(self, request: Source) -> CrewAnswer[BuildT, SheetT, OptionsT]:
        checked = read(self.contract.crew_request, request)
        return assemble_crew(checked, cast(Any, self.content).crews, self.generator)

    def read_document(self, document: Source) -> Checked:
        return cast(Checked, read(self.contract.document_input, document))

    def build_of(self, document: Checked) -> BuildT:
        """The document's build, or one that holds its sheet with no history."""
        if "build" in document:
            return cast(BuildT, document["build"])
        if "sheet" not in document:
            raise InvalidInput.at("/build", "Send a build, or a sheet with no history.")
        return cast(BuildT, {self.ruleset.paper_field: document["sheet"]})

    def evaluate(self, document: Checked, *, claims: bool = False) -> Evaluation[SheetT]:
        """With `claims`, a sheet beside the build is compared with the derived one."""
        options = self.options_for(document)
        result = self.ruleset.evaluate(self.build_of(document), self.content, options)
        findings = result.findings
        if "build" not in document:
            _point_into_sheet(findings.items, f"/build/{self.ruleset.paper_field}")
        elif "sheet" in document:
            for finding in findings.items:
                if "fix" in finding:
                    finding["fix"] = [*finding["fix"], remove("/sheet")]
            if claims and document["sheet"] != result.sheet:
                spell = partial(self.ruleset.spelling, content=self.content)
                check_claims(document["sheet"], result.sheet, spell, findings)
        if document.get("content", self.version) != self.version:
            message = f"Made with content {document['content']}; checked with {self.version}."
            findings.note("content_changed", "/content", message)
        for index, pack in enumerate(document.get("packs", ())):
            if pack not in self.packs:
                message = f"Checked without version {pack['version']} of the pack {pack['name']}."
                findings.note("content_changed", f"/packs/{index}", message)
        if options != self.default_options:
            for name, value in self.changed_options(options).items():
                usual = self.default_options[name]
                message = f"{name} is {as_json(value)}; the default is {as_json(usual)}."
                findings.note("house_rule", f"/options/{name}", message)
        return result

    def derive(self, document: Checked, sheet: SheetT) -> Document[BuildT, SheetT, OptionsT]:
        """The whole document as this rulebook would give it out, around a sheet it derived."""
        seed = {"seed": document["seed"]} if "seed" in document else {}
        whole = {
            "ruleset": self.ruleset.id,
            "format": FORMAT,
            "content": self.version,
            "packs": self.packs[:],
            **seed,
            "options": self.changed_options(self.options_for(document)),
            "build": self.build_of(document),
            "sheet": sheet,
            "meta": document.get("meta", {}),
        }
        return cast(Document[BuildT, SheetT, OptionsT], whole)

    def completed(self, document: Checked) -> Document[BuildT, SheetT, OptionsT]:
        """The whole document, with its sheet derived afresh: what an export takes."""
        return self.derive(document, self.evaluate(document).sheet)

    def validate(self, document: Source) -> Report[SheetT, OptionsT]:
        checked = self.read_document(document)
        return self.report(checked, self.evaluate(checked, claims=True))

    def report(self, document: Checked, result: Evaluation[SheetT]) -> Report[SheetT, OptionsT]:
        return {
            "verdict": verdict_of(result.findings.items),
            "findings": result.findings.items,
            "sheet": result.sheet,
            "options": cast(OptionsT, dict(self.options_for(document))),
            "content": self.version,
            "packs": self.packs[:],
        }

    def quote(self, request: Source) -> Quote[SheetT, OptionsT]:
        """A request with a `plan` gets the answer of the ruleset's `plan` action instead."""
        checked = read(self.contract.quote_request, request)
        if "plan" not in checked:
            return self.quote_of(checked)
        if "build" in checked or "from" in checked:
            raise InvalidInput.at("/plan", "Send a plan or a build, not both.")
        return cast(Quote[SheetT, OptionsT], self.ruleset.actions["plan"].run(self, checked))

    def quote_of(self, document: Checked) -> Quote[SheetT, OptionsT]:
        result = self.evaluate(document)
        quote = cast(Quote[SheetT, OptionsT], self.report(document, result))
        quote["lines"] = result.breakdown.lines()
        quote["pools"] = result.breakdown.pools()
        quote["transfers"] = result.breakdown.transfers
        if "from" in document:
            before = self.evaluate({**document, "build": document["from"]})
            quote["change"] = change_between(
                before.breakdown, before.findings.items, result.breakdown, result.findings.items
            )
        return quote

    def act(self, name: str, request: Source) -> Any:
        """Runs one of the ruleset's own actions, such as `optimize` or `step`."""
        actions = self.ruleset.actions
        if name not in actions:
            detail = f"{self.ruleset.title} has no action {name!r}.{suggestion(name, actions)}"
            raise InvalidInput(detail)
        return actions[name].run(self, read(actions[name].request_type, request))


AnyRulebook = Rulebook[Any, Any, Any, Any, Any]


def _point_into_sheet(findings: list[Finding], paper: str) -> None:
    for finding in findings:
        finding["pointer"] = finding["pointer"].replace(paper, "/sheet", 1)
        for step in finding.get("fix", ()):
            step["path"] = step["path"].replace(paper, "/sheet", 1)
