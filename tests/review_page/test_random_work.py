"""Seeded random work in two tabs, beside a plain model of what the user has asked for."""

import csv
import random
from collections import defaultdict

import pytest

import spacy_mwe

TERMS = [f"term {letter}" for letter in "abcde"]
FIELDS = ("label", "category", "term", "note")
STATE = """() => Object.fromEntries(
  rows.map(row => [row.term, ["label", "category", "term", "note"].map(name => cellOf(row, name))]))"""


def blank(term):
    return {"label": "", "category": "", "term": term, "note": ""}


class Work:
    def __init__(self, tabs, seed):
        self.tabs, self.chance = tabs, random.Random(seed)
        self.state = {term: blank(term) for term in TERMS}
        self.steps = defaultdict(list)  # by tab: the cells that each step replaced
        self.files = []

    def change(self, tab, changes):
        step = {
            term: self.state[term]
            for term, cells in changes.items()
            if self.state[term] | cells != self.state[term]
        }
        if step:
            self.put(tab, {term: self.state[term] | changes[term] for term in step})
            self.steps[tab].append(step)

    def put(self, tab, rows):
        self.state |= rows
        for step in (step for other in self.tabs if other is not tab for step in self.steps[other]):
            for term in rows:
                step.pop(term, None)

    def pick(self, tab):
        number = self.chance.randrange(len(TERMS))
        tab.page.click(f"#row-{number}")
        return TERMS[number]

    def decide(self, tab):
        term, key = self.pick(tab), self.chance.choice("ar012")
        tab.press(key)
        category = {"a": self.state[term]["category"], "1": "TERM", "2": "NAME"}.get(key, "")
        self.change(tab, {term: {"label": {"r": "no", "0": ""}.get(key, "yes"), "category": category}})

    def edit(self, tab):
        term, (key, name) = self.pick(tab), self.chance.choice([("e", "term"), ("o", "note")])
        text = self.chance.choice(["", f"{term} é", f'"{term}"'])
        tab.press(f"{key} Control+a Delete")
        tab.type(text)
        tab.press("Enter")
        self.change(tab, {term: {name: text or blank(term)[name]}})

    def undo(self, tab):
        tab.press("u")
        if self.steps[tab]:
            self.put(tab, self.steps[tab].pop())

    def reload(self, tab):
        tab.page.reload()
        self.steps[tab].clear()

    def export(self, tab):
        worked = {term: cells for term, cells in self.state.items() if cells != blank(term)}
        if not worked:
            return
        with (path := tab.export()).open(encoding="utf-8-sig", newline="") as stream:
            rows = {row["key"] or row["term"]: row for row in csv.DictReader(stream, delimiter="\t")}
        content = {term: {name: row[name] for name in FIELDS if name in row} for term, row in rows.items()}
        assert {term: blank(term) | content.get(term, {}) for term in TERMS} == self.state
        self.files.append((path, content))

    def import_(self, tab):
        """Whatever has been exported and is now different is the user's work, so the page must ask about it."""
        if not self.files:
            return
        (path, content), answer = self.chance.choice(self.files), self.chance.choice(["all", "none"])
        tab.import_(path, answer)
        if answer == "all":
            self.change(tab, content)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_or_changed_unasked(open_page, tmp_path, seed):
    (tmp_path / "list.txt").write_text("\n".join(TERMS))
    spacy_mwe.review(None, tmp_path / "list.html", candidates=tmp_path / "list.txt")
    work = Work([open_page(tmp_path / "list.html") for _ in range(2)], seed)
    actions = [work.decide, work.edit, work.undo, work.export, work.import_, work.reload]
    for action in work.chance.choices(actions, [5, 3, 3, 2, 2, 1], k=60):
        action(work.chance.choice(work.tabs))
        expected = {term: [cells[name] for name in FIELDS] for term, cells in work.state.items()}
        for tab in work.tabs:
            tab.page.wait_for_function(
                f"expected => JSON.stringify(({STATE})()) === JSON.stringify(expected)", arg=expected
            )
    work.export(work.tabs[0])
