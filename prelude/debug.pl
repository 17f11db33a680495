% Messages that are switched on by topic, and assertions.

:- dynamic(topic/2).

%! debug(+Topic, +Format, :Arguments)
%  Prints a message, as format/2 does, on standard error if Topic is switched on.
%  ?- with_output_to(string(S), debug(quiet_topic, "at ~w", [a])), S == "".
debug(Topic, Format, Arguments) :-
    (   debugging(Topic)
    ->  format(string(Text), Format, Arguments), format(user_error, '% ~w~n', [Text])
    ;   true
    ).

%! debug(+Topic)
%  Switches on the messages of every topic that unifies with Topic.
%  ?- debug(search), debugging(search), nodebug(search).
debug(Topic) :- switch(Topic, true).

%! nodebug(+Topic)
%  Switches off the messages of every topic that unifies with Topic.
%  ?- debug(search), nodebug(search), \+ debugging(search).
nodebug(Topic) :- switch(Topic, false).

% The latest setting comes first, and replaces those that it covers.
switch(Topic, On) :-
    forall((clause(topic(Old, _), true, Clause), subsumes_term(Topic, Old)), erase(Clause)),
    asserta(topic(Topic, On)).

%! debugging(?Topic)
%  Topic is switched on.
%  ?- \+ debugging(quiet_topic).
debugging(Topic) :- ( ground(Topic) -> once(topic(Topic, On)), On == true ; topic(Topic, true) ).

%! debugging(?Topic, ?On)
%  On is true or false for each Topic that has been switched on or off.
%  ?- nodebug(search), debugging(search, On), On == false.
debugging(Topic, On) :- topic(Topic, On).

%! list_debug_topics
%  Prints each topic that has been switched on or off on standard error.
%  ?- nodebug(_), with_output_to(string(S), list_debug_topics), S == "".
list_debug_topics :-
    forall(order_by([asc(Topic)], (topic(Topic, On), nonvar(Topic))),
           format(user_error, '% ~q~t~30| ~w~n', [Topic, On])).

%! assertion(:Goal)
%  Reports and raises an error if Goal fails or raises one. Binds nothing.
%  ?- assertion(X = 1), var(X).
assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Error, Context), assertion_failed(error(Error, Context), Goal))
    ->  true
    ;   assertion_failed(fail, Goal)
    ).

assertion_failed(Reason, Goal) :-
    '$note_failed_assertion'(Goal, Text),
    format(user_error, 'Assertion failed: ~w~n', [Text]),
    throw(error(assertion_error(Reason, Goal), _)).
