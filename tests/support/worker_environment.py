"""Environment changes in an engine process that tests share. It imports this module by name."""

import os


def set_home_directory(home_directory, engine):
    """Set MOTJUSTE_HOME to `home_directory`, and return its previous value."""
    previous_directory, os.environ["MOTJUSTE_HOME"] = os.environ["MOTJUSTE_HOME"], home_directory
    return previous_directory
