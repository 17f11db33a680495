:- early.

early.
age(tom, 40).
