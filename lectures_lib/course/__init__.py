"""The ``lectures`` command, and what it does for a student: ``start`` and ``check``."""
