"""Reading: text or a file -> Sheet (rows of text) -> Cells (named columns) -> Table (typed)."""
