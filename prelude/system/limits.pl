% Limits of time and inferences that a program sets itself. src/vm/alarms.rs rings the alarms.

%! call_with_time_limit(+Seconds, :Goal)
%  Runs Goal once, and throws time_limit_exceeded if it takes longer than Seconds.
%  ?- catch(call_with_time_limit(0.01, ( repeat, fail )), time_limit_exceeded, true).
call_with_time_limit(Seconds, Goal) :- timed(Seconds, Goal, time_limit_exceeded).

%! call_with_time_limit(+Seconds, :Goal, +Context)
%  The same, where the ball is time_limit_exceeded(Context).
%  ?- catch(call_with_time_limit(0, true, mine), time_limit_exceeded(mine), true).
call_with_time_limit(Seconds, Goal, Context) :- timed(Seconds, Goal, time_limit_exceeded(Context)).

timed(Seconds, Goal, Ball) :-
    ( Seconds > 0 -> true ; throw(Ball) ),
    '$time_due'(Seconds, Due),
    alarms('$time_alarms', Outer),
    (   Outer = [Soonest-Other|Rest], Soonest =< Due
    ->  Alarms = [Soonest-Other, Due-Ball|Rest]
    ;   Alarms = [Due-Ball|Outer]
    ),
    '$watch_alarms',
    b_setval('$time_alarms', Alarms),
    call(Goal), !,
    b_setval('$time_alarms', Outer).

alarms(Variable, Alarms) :- ( nb_current(Variable, Value) -> Alarms = Value ; Alarms = [] ).

%! call_with_inference_limit(:Goal, +Limit, -Result)
%  Runs Goal with at most Limit calls for each solution. Result is ! after the last solution, true after
%  any other, or inference_limit_exceeded.
%  ?- call_with_inference_limit(( repeat, fail ), 1000, Result), Result == inference_limit_exceeded.
call_with_inference_limit(Goal, Limit, Result) :-
    '$limit_count'(Limit),
    alarms('$inference_alarms', Outer),
    catch(counted(Goal, Limit, Outer, Found), inference_limit_exceeded, exceeded(Found)),
    Result = Found.

% If it was an outer limit that ran out, its alarm rings next.
exceeded(inference_limit_exceeded) :- '$watch_alarms'.

counted(Goal, Limit, Outer, Result) :-
    Alarm = _-inference_limit_exceeded,
    wind(Alarm, Limit, Outer, 7),
    '$$level'(Before),
    call(Goal),
    '$$level'(After),
    b_setval('$inference_alarms', Outer),
    (   Before == After
    ->  Result = !
    ;   ( Result = true ; wind(Alarm, Limit, Outer, 5), fail )
    ).

% Own allows for the calls of this file that fall within the count.
wind(Alarm, Limit, Outer, Own) :-
    '$inferences_due'(Limit, Last),
    ( Outer = [Sooner-_] -> Due is min(Sooner, Last + Own) ; Due is Last + Own ),
    nb_setarg(1, Alarm, Due),
    b_setval('$inference_alarms', [Alarm]),
    '$watch_alarms'.
