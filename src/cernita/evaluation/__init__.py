"""Scores, exactly as the ATE-IT task defines them, and what lies behind them."""
