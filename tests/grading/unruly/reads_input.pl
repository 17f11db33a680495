route(_, _, _) :- read(Answer), Answer \== end_of_file.
double(N, Twice) :- Twice is 2 * N.
