"""The learner. Read grow.py, the textbook's recursion, and then criteria.py, its formulas."""
