"""The LibreOffice Writer extension.

It runs in LibreOffice's own Python, 3.8 or later, and imports only the standard library and UNO.
"""
