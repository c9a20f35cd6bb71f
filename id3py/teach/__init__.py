"""Teaching: the working at a node, the steps, the solution, marking, practice and exercises."""
