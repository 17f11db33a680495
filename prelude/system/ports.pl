% The choice points that give an observed goal its ports: see src/explain.

% A goal that exits with no choice left is never heard of again.
%! '$$box'(+Goal, +Frame)
'$$box'(Goal, Frame) :-
    '$$called'(Frame),
    '$call_in'(user, Goal),
    '$$exited'(Frame, Left),
    (   Left == nothing -> !
    ;   Left == clauses -> true
    ;   ( true ; '$$redone'(Frame) )
    ).
'$$box'(_, Frame) :- '$$failed'(Frame).

%! '$$explain'(+Id, +Question, +Goal, +Options)
'$$explain'(Id, Question, Goal, Options) :-
    call_cleanup(searched(Id, Question, Goal, Options), '$close_recording'(Id)).

searched(Id, Question, Goal, Options) :-
    '$$record'(Id, Question, Goal, Options, Steps, Outer),
    '$call_in'(user, Steps),
    '$$answered'(Outer, Last),
    ( Last == true -> ! ; true ).
searched(Id, _, _, _) :- '$$searched'(Id).
