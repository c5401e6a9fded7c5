"""Fine-tuning and distilling: the only part of Cernita that imports torch."""
