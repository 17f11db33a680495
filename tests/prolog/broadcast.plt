:- use_module(library(broadcast)).

:- begin_tests(broadcast).

test(each_listener_once, [cleanup(unlisten(me)), Heard == "ca"]) :-
    listen(me, ping, (member(X, [a, b]), write(X))), listen(me, ping, fail), listen(me, ping, write(c)),
    with_output_to(string(Heard), broadcast(ping)).
test(request_has_all_answers, [cleanup(unlisten(me)), all(X == [a, b])]) :-
    listen(me, ask(Y), member(Y, [a, b])), broadcast_request(ask(X)).

:- end_tests(broadcast).
