"""Checks a student's own ID3 program, function by function.

    role       one of the six jobs in ROLES, which are the functions of `id3py.basics`
    case       a small table, with whatever else a role needs, to try a function on
    form       the order and kind of the arguments that her function takes
    stand-in   a right function in the place of one of hers that is wrong or missing
    slip       a known mistake; it is named only if making it gives her answers
    finding    an error or a weakness, with the smallest case that shows it

`session` runs beside her code, in a child process or the page's sandbox. It sends back plain data,
which `report` reads and `telling` puts into words.
"""
