"""The exception type of all user-facing errors."""


class MotjusteError(Exception):
    """A user-facing error, whose message names the file, the cause and the remedy.

    The English `template` is stored apart from its `values`, so that the editor can translate it.
    `details` is the traceback of the unexpected exception that this error replaces, if any.
    """

    details = ""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = {name: str(value) for name, value in values.items()}

    def __str__(self) -> str:
        return self.template.format(**self.values)


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise a `MotjusteError` that names the parameter `name` if `value` is not in `choices`."""
    if value not in choices:
        raise MotjusteError(
            "Invalid {name} “{value}”: expected one of {choices}.",
            name=name,
            value=value,
            choices=", ".join(choices),
        )
