"""The kinds of doubt that the checks of form raise."""

from symbolic.notes.suspicion import Kind

BRACKETS = Kind("brackets", "A bracket has no partner, or is closed by one of another kind.")
OPERATOR = Kind("operator", "A sign is doubled or has no operand, or a condition has two bars.")
SCRIPT = Kind("script", "A subscript or power lacks its braces or its mark, and prints wrongly.")
RANGE = Kind("range", "The limits of a sum, integral, interval or inequality make no sense.")
BINDER = Kind("binder", "A sum, integral or limit runs over the wrong letter, or over none.")
DERIVATIVE = Kind("derivative", "The top and bottom of a derivative, or of a chain rule, disagree.")
BALANCE = Kind("balance", "An index or variable stands on one side only.")
IDLE = Kind("idle", "Something is subtracted from, divided by or equated with itself.")
SHAPE = Kind("shape", "Vectors and matrices do not fit together.")

KINDS = (BRACKETS, OPERATOR, SCRIPT, RANGE, BINDER, DERIVATIVE, BALANCE, IDLE, SHAPE)
