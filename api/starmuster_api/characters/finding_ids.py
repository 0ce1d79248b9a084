"""Keeps an approval in force when a release rewords the finding that it settles.

An approval holds while the same rule finds the same thing about the same values. Whether it does
is decided by evaluating the old build again, so today's words are only ever compared with today's.
"""

from collections import defaultdict

from starmuster import InvalidInput
from starmuster.core.reading import read
from starmuster.core.rulebook import AnyRulebook
from starmuster_api.campaigns.editions import Edition
from starmuster_api.characters import review
from starmuster_api.characters.schemas import Detail, StoredFinding


def keeping_approvals(
    findings: list[StoredFinding], old: Detail, old_edition: Edition
) -> list[StoredFinding]:
    """The new findings, where each that was approved in `old` keeps the id that it had there."""
    approved = {approval["id"] for approval in old["approvals"]}
    lost = (approved & _ids(old["findings"])) - _ids(findings)
    if not lost:
        return findings
    try:
        book = old_edition.checked()
        build = read(book.ruleset.build_type, old["character"]["build"])
    except InvalidInput:
        return findings  # Nothing shows that the findings are the same, so the GM is asked again.
    today = review.identified(book.evaluate({"build": build}).findings.items, build, book.ruleset)
    reworded = lost - _ids(today)
    old_ids, today_ids = _ids_by_place(old["findings"], book), _ids_by_place(today, book)
    renamed = {
        now: then
        for place, ids in old_ids.items()
        if len(ids) == len(today_ids[place])
        for then, now in zip(ids, today_ids[place], strict=True)
        if then in reworded
    }
    return [finding | {"id": renamed.get(finding["id"], finding["id"])} for finding in findings]


def _ids(findings: list[StoredFinding]) -> set[str]:
    return {finding["id"] for finding in findings}


def _ids_by_place(
    findings: list[StoredFinding], book: AnyRulebook
) -> defaultdict[tuple[str, str, str], list[str]]:
    """By rule, severity and pointer. A rule that was renamed has its old name as an alias."""
    ids: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
    for finding in findings:
        rule = book.content.rules.find(finding["rule"])
        name = rule.name if rule else finding["rule"]
        ids[name, finding["severity"], finding["pointer"]].append(finding["id"])
    return ids
