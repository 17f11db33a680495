% Output that has to run Prolog: capturing a goal's output, portray/1, and format's ~p and ~@.

%! with_output_to(+Output, :Goal)
%  Runs Goal once, with its output going to atom(A), string(S), codes(Codes) or chars(Chars).
%  ?- with_output_to(atom(A), ( write(a), write(b) )), A == ab.
with_output_to(Output, Goal) :-
    setup_call_cleanup('$begin_capture'(Output, Previous, Stream),
                       capture(Goal, Stream, Output),
                       end_capture(Output, Previous, Stream)).

%! with_output_to(+Output, :Goal, +Options)
%  As with_output_to/2. With capture([user_output, user_error]), what goes to those streams is taken too.
%  ?- with_output_to(atom(A), write(user_error, a), [capture([user_error])]), A == a.
with_output_to(Output, Goal, Options) :-
    option(capture(Aliases), Options, []),
    must_be(list(oneof([user_output, user_error])), Aliases),
    with_output_to(Output, redirected(Aliases, Goal)).

redirected([], Goal) :- once(Goal).
redirected([Alias|Aliases], Goal) :-
    once(stream_property(Own, alias(Alias))),
    current_output(Capture),
    setup_call_cleanup(set_stream(Capture, alias(Alias)), redirected(Aliases, Goal), set_stream(Own, alias(Alias))).

capture(Goal, Stream, Output) :- once(Goal), is_stream(Stream), '$captured'(Stream, Output).

end_capture(Output, Previous, Stream) :-
    ( compound(Output), is_stream(Stream) -> close(Stream) ; true ),
    ( is_stream(Previous) -> set_output(Previous) ; true ).

%! '$format_calling'(+Output, +Format, +Jobs)
'$format_calling'(Output, Format, Jobs) :-
    render_all(Jobs, Arguments),
    '$format_rendered'(Output, Format, Arguments).

render_all([], []).
render_all([Job|Jobs], [Argument|Arguments]) :- render(Job, Argument), render_all(Jobs, Arguments).

render(keep(Term), Term).
render(print(Term), Text) :- with_output_to(string(Text), print(Term)).
render(print(Module, Term), Text) :- with_output_to(string(Text), '$print'(Module, current_output, Term)).
render(call(Module, Goal), Text) :- with_output_to(string(Text), \+ \+ Module:Goal).

%! '$print'(+Module, +Stream, @Term)
'$print'(Module, Stream, Term) :- '$portray'(Module, Stream, Term, [quoted(true), numbervars(true)]).

%! '$portray'(+Module, +Stream, @Term, +Options)
'$portray'(Module, Stream, Term, Options) :-
    \+ \+ (   ( acyclic_term(Term) -> portrayed(Term, Module, Shown, Texts, []) ; Shown = Term, Texts = [] ),
              '$write_portrayed'(Stream, Shown, Options, Texts)
          ).

%! '$portrayed_answer'(+Values, -Shown, -Goals)
% As '$answer_goals'/3, with '$portrayed'(Text) for each subterm that portray/1 writes.
'$portrayed_answer'(Values, Shown, Goals) :-
    '$answer_goals'(Values, Copy, Plain),
    acyclic_term(Copy-Plain),
    compound_name_arguments(Copy, Name, Terms),
    portrayed_items(Terms, user, ShownTerms, Texts, Later),
    portrayed_items(Plain, user, Goals, Later, []),
    maplist(mark_portrayed, Texts),
    compound_name_arguments(Shown, Name, ShownTerms).

mark_portrayed('$portrayed'(Text)-Text).

% Shown is Term with a variable for each subterm that portray/1 writes, paired with that text.
portrayed(Term, Module, Shown, Texts, Rest) :-
    (   var(Term)
    ->  Shown = Term, Texts = Rest
    ;   with_output_to(atom(Text), \+ \+ Module:portray(Term))
    ->  Texts = [Shown-Text|Rest]
    ;   Term = [_|_]
    ->  portrayed_items(Term, Module, Shown, Texts, Rest)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        portrayed_items(Arguments, Module, ShownArguments, Texts, Rest),
        compound_name_arguments(Shown, Name, ShownArguments)
    ;   Shown = Term, Texts = Rest
    ).

portrayed_items(List, Module, Shown, Texts, Rest) :-
    (   nonvar(List), List = [Item|Items]
    ->  Shown = [ShownItem|ShownItems],
        portrayed(Item, Module, ShownItem, Texts, More),
        portrayed_items(Items, Module, ShownItems, More, Rest)
    ;   List == []
    ->  Shown = [], Texts = Rest
    ;   portrayed(List, Module, Shown, Texts, Rest)
    ).
