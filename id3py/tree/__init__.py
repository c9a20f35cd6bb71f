"""A tree as plain data, the walk that classifies a row, and the nested dict both ways."""
