"""A thin file for each command. Heavy modules are imported inside the command that needs them."""
