"""Disputes and corrections: what seats and judges may ask for, and what they are shown."""
