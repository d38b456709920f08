"""Faults that a formula shows by its form alone, with no values."""

from bisect import bisect_right
from collections.abc import Iterator

from symbolic.notes.form import (
    binders,
    brackets,
    derivatives,
    idle,
    indices,
    operators,
    ranges,
    scripts,
    shapes,
    transposes,
    variables,
)
from symbolic.notes.form.kinds import KINDS
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Suspicion

__all__ = ["KINDS", "suspicions"]

# Causes come before their effects: a sum from 2 = 1 also leaves its index free.
_CHECKS = (
    scripts.torn_scripts,
    scripts.unmarked_limits,
    brackets.unpaired_bars,
    operators.doubled_signs,
    operators.dangling_signs,
    operators.second_bars,
    ranges.senseless_limits,
    ranges.miscounted_means,
    ranges.empty_intervals,
    ranges.empty_bounds,
    derivatives.lost_marks,
    derivatives.unequal_orders,
    derivatives.broken_chain_rules,
    binders.repeated_variables,
    binders.ignored_variables,
    binders.swapped_variables,
    indices.stray_indices,
    binders.escaped_variables,
    binders.missing_differentials,
    variables.unused_parameters,
    variables.unheard_variables,
    indices.idle_ranges,
    idle.idle_terms,
    idle.idle_ratios,
    idle.same_sides,
    idle.repeated_arguments,
    shapes.ragged_matrices,
    shapes.misfits,
    transposes.lost_transposes,
)


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    notes = Notes(memory)
    yield from brackets.unpaired_brackets(notes.surveys)
    for survey in notes.surveys:
        if survey.rows[1:] or len(survey.sides[0].row) > 1:  # most formulas are one letter
            yield from _first_in_each_side(survey, notes)


def _first_in_each_side(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    starts = [side.span[0] for side in survey.passage.statement.sides]
    found: dict[int, Suspicion] = {}
    for check in _CHECKS:
        for suspicion in check(survey, notes):
            found.setdefault(bisect_right(starts, suspicion.span[0]), suspicion)
    yield from found.values()
