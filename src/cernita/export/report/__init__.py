"""A glossary as one HTML page that needs no network and no other file."""

from cernita.export.report.page import to_html

__all__ = ["to_html"]
