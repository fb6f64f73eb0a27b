"""Preferences read from editor.ini."""

from motjuste.engine.settings import Settings
from motjuste_desktop.preferences import Preferences


def test_invalid_preferences_read_as_the_defaults(qapp, home_directory):
    (home_directory / "data").mkdir()
    (home_directory / "data" / "editor.ini").write_text(
        '[General]\ntheme=\\"pink\\"\nrecent_files=7\nperiod=a,b\nengine_fields={\\"alpha\\": 9}\n'
    )
    preferences = Preferences()
    assert (preferences.theme, preferences.period) == ("system", "auto")
    assert (preferences.recent_files, preferences.engine_settings) == ([], Settings())
