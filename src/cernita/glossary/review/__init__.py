"""People's decisions about a glossary: how they are made, kept and applied."""
