"""Homework for a class, with no server. docs/formats.md describes the two formats.

task       what the teacher set: a title, a table or the size of one, and a kind of answer
kind       "hand", "tree" or "program"
hand-in    a student's ID and raw work, packed into a code. It holds no mark, and none is believed.
mark       what that work comes to, worked out again from the teacher's own task
found      a code, or a file or row that gave none, with the place where it was
"""
