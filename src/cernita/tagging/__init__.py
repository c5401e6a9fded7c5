"""From words to tags and from tags to mentions: the same code for training and extraction."""
