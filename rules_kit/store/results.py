"""What each learner has answered, in lessons, quizzes and drills (docs/your-files.md)."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input import toml
from rules_kit.core.input.schema import Name, Schema, checked

from .formats import Tally

FORMAT = 1
_MOST_MISTAKES = 8
"""A drill has endless wrong answers, so only a learner's commonest are kept."""


class Answers(Schema):
    """One learner's answers to one question."""

    right: Tally = 0
    tried: Tally = 0
    wrong: dict[str, Tally] = Field(default_factory=dict)
    """How often each wrong answer was given."""

    @classmethod
    def one(cls, mistake: str | None) -> "Answers":
        return cls(right=1, tried=1) if mistake is None else cls(right=0, tried=1, wrong={mistake: 1})

    def __add__(self, other: "Answers") -> "Answers":
        wrong = dict((Counter(self.wrong) + Counter(other.wrong)).most_common(_MOST_MISTAKES))
        return Answers(right=self.right + other.right, tried=self.tried + other.tried, wrong=wrong)


class Results(Schema):
    """Answers by the heading of a set of questions, then by question, then by learner."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    sets: dict[str, dict[str, dict[Name, Answers]]] = Field(default_factory=dict)

    def of(self, heading: str, question: str) -> Mapping[str, Answers]:
        return self.sets.get(heading, {}).get(question, {})

    def with_answers(self, heading: str, question: str, answers: Mapping[str, Answers]) -> "Results":
        """These learners' answers replace their earlier ones. The set that changed last comes last."""
        others = {key: questions for key, questions in self.sets.items() if key != heading}
        questions = {**self.sets.get(heading, {}), question: {**self.of(heading, question), **answers}}
        return self.model_copy(update={"sets": {**others, heading: questions}})

    def without(self, heading: str) -> "Results":
        return self.model_copy(
            update={"sets": {key: one for key, one in self.sets.items() if key != heading}}
        )

    def retitled(self, old: str, new: str) -> "Results":
        """A set of answers under another heading, unless that one has answers of its own."""
        if new in self.sets:
            return self
        return self.model_copy(
            update={"sets": {new if key == old else key: self.sets[key] for key in self.sets}}
        )

    def renamed(self, old: str, new: str | None) -> "Results":
        """A learner's answers under another name, joined to any that are there. None removes them."""
        sets: dict[str, dict[str, dict[str, Answers]]] = {}
        for heading, questions in self.sets.items():
            for question, learners in questions.items():
                for learner, answers in learners.items():
                    if name := new if learner == old else learner:
                        kept = sets.setdefault(heading, {}).setdefault(question, {})
                        kept[name] = kept.get(name, Answers()) + answers
        return self.model_copy(update={"sets": sets})


def read_results(raw: bytes) -> Results:
    data = toml.parse(toml.decode(raw, limits.RECORD_BYTES), limits.RECORD_BYTES)
    toml.check_format(data, FORMAT)
    return checked(Results, data, "")


def write_results(results: Results) -> str:
    return toml.write_quickly({"format": FORMAT, **results.model_dump(exclude_defaults=True)})
