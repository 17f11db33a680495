% Messages that go to whoever has asked for them. The newest listener hears first.

:- dynamic(listener/3).

%! listen(+Template, :Goal)
%  Runs Goal for each message that unifies with Template. The listener is Goal's module.
%  ?- listen(ask(X), X = 1), broadcast_request(ask(N)), N == 1.
listen(Template, Goal) :- strip_module(Goal, Module, _), listen(Module, Template, Goal).

%! listen(+Listener, +Template, :Goal)
%  As listen/2, with a name for unlisten/1.
%  ?- listen(me, ping, true), listening(me, ping, _).
listen(Listener, Template, Goal) :-
    (   listener(Other, Pattern, Action), Other-Pattern-Action =@= Listener-Template-Goal
    ->  true
    ;   asserta(listener(Listener, Template, Goal))
    ).

%! listening(?Listener, ?Template, ?Goal)
%  Listener runs Goal for the messages that unify with Template.
%  ?- \+ listening(_, _, _).
listening(Listener, Template, Goal) :- listener(Listener, Template, Goal).

%! unlisten(+Listener)
%  Listener hears no more messages.
%  ?- listen(me, ping, true), unlisten(me), \+ listening(me, _, _).
unlisten(Listener) :- unlisten(Listener, _).

%! unlisten(+Listener, +Template)
%  Listener hears no more of the messages that unify with Template.
%  ?- listen(me, ping, true), unlisten(me, ping), \+ listening(me, _, _).
unlisten(Listener, Template) :- retractall(listener(Listener, Template, _)).

%! unlisten(+Listener, +Template, :Goal)
%  As unlisten/2, only where Goal is what it runs.
%  ?- listen(me, ping, true), unlisten(me, ping, fail), listening(me, _, _).
unlisten(Listener, Template, Goal) :- retractall(listener(Listener, Template, Goal)).

%! broadcast(+Message)
%  Runs the goal of each listener to Message once.
%  ?- listen(say(X), write(X)), with_output_to(string("a"), broadcast(say(a))).
broadcast(Message) :- forall(listener(_, Message, Goal), ignore(Goal)).

%! broadcast_request(?Message)
%  The goal of a listener to Message succeeds.
%  ?- \+ broadcast_request(anyone).
broadcast_request(Message) :- listener(_, Message, Goal), call(Goal).
