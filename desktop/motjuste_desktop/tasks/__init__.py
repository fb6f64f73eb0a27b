"""Every thread and process of the editor. Each returns its result through a `Task`."""
