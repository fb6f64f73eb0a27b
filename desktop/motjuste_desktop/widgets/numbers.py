"""Number formatting for the user's locale."""

from PySide6.QtCore import QLocale

from motjuste_desktop.translation import tr


def format_number(value: float, decimals: int = 3, signed: bool = False) -> str:
    """Format `value` with `decimals` decimal places, and with a "+" if positive and `signed`."""
    value = round(value, decimals)
    sign = "+" if signed and value else ""
    if value < 0:
        sign = "−"
    return sign + QLocale().toString(float(abs(value)), "f", decimals)


def format_percentage(value: float, decimals: int = 0) -> str:
    """Format `value`, on a scale of 0 to 100, with a percent sign."""
    return tr("{value}%", value=format_number(value, decimals))


def format_integer(value: int) -> str:
    """Format `value` with thousands separators."""
    return QLocale().toString(value)
