"""From terms to concepts: inflections, acronyms and synonyms go together."""

from cernita.glossary.grouping.groups import group_terms

__all__ = ["group_terms"]
