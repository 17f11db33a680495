route(_, _, _) :- repeat, write(flood), format(user_error, "flood", []), fail.
double(N, Twice) :- Twice is 2 * N.
