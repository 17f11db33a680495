parent(tom, bob).
male(tom).
parent(bob, ann).

count([], 0).
count([_]).
count([_, _], 2).
