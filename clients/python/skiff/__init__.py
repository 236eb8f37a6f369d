"""Skiff, a browser for agents and automation."""

from .binary import find_binary

__all__ = ["find_binary"]
