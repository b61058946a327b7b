"""Feedback on the book's exercises: ``from lectures_lib.exercises import check, hint``."""

from .feedback import Feedback
from .kinds import Calculation, Concept, Function, Key, SelfMarked
from .marking import check, hint

__all__ = ["Calculation", "Concept", "Feedback", "Function", "Key", "SelfMarked", "check", "hint"]
