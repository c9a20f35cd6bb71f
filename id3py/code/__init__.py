"""Checks a student's own ID3 program by running it and watching it. docs/code.md has the rules.

    builder     the function, method or class that grows the tree
    classifier  the function or method that gives a row its class
    role        one of the six jobs in ROLES, which are the functions of `id3py.basics`
    case        a small table to try the program on
    words       the names, values and classes in which a table is written
    way         how to call the builder: what to give each parameter, and where the tree then is
    own call    a call that the program makes by itself, on its own data
    trial       one run of the builder on one case, with what came of it
    slip        a known mistake; it is named only if making it gives the program's answers
    finding     an error or a weakness, with a small input that shows it

Start with `checking`, which joins the parts. `session` runs it beside the student's code, in a
child process or in the page's sandbox. It sends back a `report`, which `telling` puts into words.
"""
