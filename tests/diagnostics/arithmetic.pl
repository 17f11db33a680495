average(Xs, A) :- sum_list(Xs, Sum), length(Xs, N), A is Sum/N.

age(tom, old).
adult(Who) :- age(Who, Age), Age >= 18.

twice(X, Y) :- Y is 2*X.
thrice(X, Y) :- Y is 3*x, number(X).
