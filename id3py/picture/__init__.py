"""The still picture of a tree, for a file, a worked solution and the page's exports.

    tree → cards → upright | sideways → Drawing → svg | tikz

Glossary:

    card      what the picture says about one node: its branch, its title and its counts
    shape     a box, a polygon, an edge or one line of text, placed in pixels from the top left
    mark      the small coloured shape that stands for a class
    drawing   all of the shapes, with the picture's size
    room      how large the picture may be where it is going, such as on a page

Nothing is imported here, so that the drawing code is loaded only for a picture.
"""
