"""Which column of a table is the class, and why another cannot be."""

from core.table import Table
from pages.shared.columns import IN_THE_BAR, lacking, same_labels, table_of, too_few_columns
from ui.choices import Choice
from ui.own import Own
from ui.settings import Values


def targets(s: Values) -> tuple[str, ...]:
    return table.labels if (table := table_of(s)) else ("class",)


def why_no_target(table: Table, column: str, inputs: int) -> str:
    return table.not_classes.get(column) or (
        too_few_columns(table, inputs, column) if column in table.labels else lacking(column)
    )


def lacks_classes(own: Own, inputs: int = 2) -> str:
    """If no column will do as the class, the reason for the one that was most likely meant."""
    table = own.table
    assert table
    if any(not why_no_target(table, column, inputs) for column in table.labels):
        return ""
    frame = table.frame
    meant = min(reversed(table.labels or frame.columns), key=lambda c: (frame[c].dtype != "str", frame[c].nunique()))
    return (
        why_no_target(table, meant, inputs)
        if table.labels
        else f"no column can be the class: {table.not_classes[meant]}"
    )


def target_choice(inputs: int) -> Choice:
    """The class column, for a view that needs this many other columns."""

    def against(s: Values, chosen: tuple[str, ...]) -> str:
        if not (s.uploaded and (table := table_of(s))):
            return ""
        return s.own.store.get((why_no_target, chosen, inputs), lambda: why_no_target(table, chosen[0], inputs))

    return Choice(
        "target",
        "Class",
        lambda s: next(column for column in targets(s) if not against(s, (column,))),
        lambda s: same_labels(targets(s)),
        objection=against,
        **IN_THE_BAR,
    )


TARGET = target_choice(2)
