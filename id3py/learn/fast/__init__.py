"""An accelerator. Nothing here changes an answer, and tests hold it equal to the plain search.

mask    a set of rows as one big int, with a bit for each row
frame   the rows that those bits stand for, and a mask for each value of each column
ladder  a numeric column's masks: each rung holds the rows up to one of its values
group   rows of one class and one weight, as a mask
cost    impurity times weight. Branches' costs simply add up, and the lowest sum gains the most
"""
