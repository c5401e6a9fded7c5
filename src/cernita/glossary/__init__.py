"""From mentions to a glossary: counts, concepts, ranks and definitions."""
