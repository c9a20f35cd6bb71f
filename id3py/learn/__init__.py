"""The learner. Start with grow.py, which is the textbook's algorithm."""
