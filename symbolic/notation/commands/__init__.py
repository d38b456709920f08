"""What each command that takes arguments puts on the page. `COMMANDS` has a row for each."""

from symbolic.notation.commands import environments, looks, marks, overlays, quantities

COMMANDS = {
    **marks.COMMANDS,
    **looks.COMMANDS,
    **overlays.COMMANDS,
    **environments.COMMANDS,
    **quantities.COMMANDS,
}
