a :- write(‘hello world’).
b :- write(“hello”).
c :– true.
d(X, Y) :- Y is X − 1.
e(X) :- X ≤ 1.
