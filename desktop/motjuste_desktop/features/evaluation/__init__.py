"""The evaluation window. The editor imports only `launcher`, which loads the rest on demand."""
