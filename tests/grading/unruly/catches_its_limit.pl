route(A, B, C) :- catch(call_with_time_limit(1000, spin), _, route(A, B, C)).
spin :- setup_call_cleanup(true, ( repeat, fail ), ( repeat, fail )).
double(N, Twice) :- Twice is 2 * N.
