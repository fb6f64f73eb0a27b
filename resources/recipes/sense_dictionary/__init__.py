"""Select, validate and compile the entries of the sense dictionary."""
