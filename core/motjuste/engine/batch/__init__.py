"""Run the engine on every file of a directory."""
