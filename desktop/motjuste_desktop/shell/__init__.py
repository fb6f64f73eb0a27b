"""The parts of the main window that every feature shares."""
