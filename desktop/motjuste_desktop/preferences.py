"""The editor's persistent settings, stored in editor.ini in the user's data directory."""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QSettings, Signal

from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.storage.directories import create_private_directory, get_data_directory
from motjuste.text.periods import PERIODS

T = TypeVar("T")
TEXT_SIZES = tuple(range(10, 61))
DEFAULT_TEXT_SIZE = 19


class Preference(Generic[T]):
    """An attribute stored as JSON under an INI key. An invalid stored value reads as `default`.

    Users' files hold `key`, so it never changes. The `changed` signal carries it too.
    """

    def __init__(self, key: str, default: T, choices: tuple[T, ...] = ()) -> None:
        self._key = key
        self._default = default
        self._choices = choices

    def __get__(self, preferences: "Preferences | PreferenceSection", owner: type) -> T:
        try:
            value = json.loads(str(preferences.store.value(self._key)))
        except ValueError:
            return self._default
        is_allowed = not self._choices or value in self._choices
        return value if is_allowed and isinstance(value, type(self._default)) else self._default

    def __set__(self, preferences: "Preferences | PreferenceSection", value: T) -> None:
        if value != self.__get__(preferences, type(preferences)):
            preferences.store.setValue(self._key, json.dumps(value))
            preferences.changed.emit(self._key)


class Preferences(QObject):
    """The application-wide preferences. `changed` carries the INI key of a modified one."""

    changed = Signal(str)

    theme = Preference("theme", "system", ("system", "light", "dark"))
    period = Preference("period", "auto", PERIODS)
    engine_fields = Preference[dict[str, Any]]("engine_fields", {})
    recent_files = Preference[list[str]]("recent_files", [])
    open_files = Preference[list[str]]("open_files", [])
    current_file = Preference("shown_file", "")
    document_states = Preference[dict[str, list[Any]]]("places", {})
    window_geometry = Preference("geometry", "")
    splitter_state = Preference("splitter", "")
    font = Preference("font", "")
    text_size = Preference("text_size", DEFAULT_TEXT_SIZE, TEXT_SIZES)
    author = Preference("author", "")
    level = Preference("level", "modernised", ("regularised", "modernised"))
    was_sample_shown = Preference("sample_seen", False)
    was_model_offered = Preference("model_offered", False)
    unavailable_models = Preference[list[str]]("unavailable_models", [])
    evaluation_directory = Preference("evaluation_folder", "")
    evaluation_gold_path = Preference("evaluation_gold", "")

    def __init__(self) -> None:
        super().__init__()
        # Qt would create the directory with access for all users.
        with suppress(OSError):
            create_private_directory(get_data_directory())
        self.store = QSettings(
            str(get_data_directory() / "editor.ini"), QSettings.Format.IniFormat, self
        )

    @property
    def engine_settings(self) -> Settings:
        """The stored engine settings, or the defaults if they are invalid."""
        try:
            return Settings(**self.engine_fields)
        except (TypeError, MotjusteError):
            return Settings()

    @engine_settings.setter
    def engine_settings(self, settings: Settings) -> None:
        self.engine_fields = asdict(settings)


class PreferenceSection:
    """Base class for a feature's own `Preference` attributes, whose keys must be unique."""

    def __init__(self, preferences: Preferences) -> None:
        self.store, self.changed = preferences.store, preferences.changed
