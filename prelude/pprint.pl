% Writing a large term over several lines.

%! print_term(@Term, +Options)
%  Writes Term with quotes, an argument a line if it is wide. The options are output, right_margin,
%  fullstop and nl.
%  ?- with_output_to(string(S), print_term(f(a, 'B'), [right_margin(5)])), S == "f(a,\n  'B')".
print_term(Term, Options) :-
    option(output(Out), Options, current_output),
    option(right_margin(Margin), Options, 72),
    \+ \+ (   copy_term_nat(Term, Copy),
              numbervars(Copy, 0, _, [singletons(true)]),
              ( acyclic_term(Copy) -> layout(Copy, 1200, page(Out, Margin)) ; print(Out, Copy) )
          ),
    ( option(fullstop(true), Options) -> write(Out, '.') ; true ),
    ( option(nl(true), Options) -> nl(Out) ; true ).

layout(Term, Priority, Page) :-
    Page = page(Out, Margin),
    line_position(Out, Column),
    Room is Margin - Column,
    Flat = [quoted(true), numbervars(true), portray(true), priority(Priority)],
    % Nothing is broken far past the margin, or deep terms would need quadratic indentation.
    (   Room > -400, compound(Term), Term \= '$VAR'(_),
        \+ write_length(Term, _, [max_length(Room)|Flat]),
        broken(Term, Priority, Column, Page)
    ->  true
    ;   write_term(Out, Term, Flat)
    ).

broken([Item|Items], _, Column, Page) :- !,
    Page = page(Out, _),
    write(Out, '[ '), layout(Item, 999, Page),
    Inside is Column + 2,
    others(Items, Inside, Page, Tail),
    ( Tail == [] -> true ; new_line(Out, Column), write(Out, '| '), layout(Tail, 999, Page) ),
    new_line(Out, Column), write(Out, ']').
broken(Term, Priority, _, Page) :-
    compound_name_arguments(Term, Name, [Left, Right]),
    current_op(Own, Type, Name), operands(Type, Own, LeftPriority, RightPriority), !,
    Page = page(Out, _),
    ( Own > Priority -> write(Out, '(') ; true ),
    layout(Left, LeftPriority, Page),
    ( Name == (',') -> write(Out, ', ') ; format(Out, " ~q ", [Name]) ),
    layout(Right, RightPriority, Page),
    ( Own > Priority -> write(Out, ')') ; true ).
broken(Term, _, _, Page) :-
    compound_name_arguments(Term, Name, [First|Others]),
    Page = page(Out, _),
    format(Out, "~q(", [Name]),
    line_position(Out, Inside),
    layout(First, 999, Page), others(Others, Inside, Page, _),
    write(Out, ')').

operands(xfx, Own, Below, Below) :- Below is Own - 1.
operands(xfy, Own, Below, Own) :- Below is Own - 1.
operands(yfx, Own, Own, Below) :- Below is Own - 1.

others([Item|Items], Column, Page, Tail) :- !,
    Page = page(Out, _),
    write(Out, ','), new_line(Out, Column), layout(Item, 999, Page),
    others(Items, Column, Page, Tail).
others(Tail, _, _, Tail).

new_line(Out, Column) :- divmod(Column, 8, Tabs, Spaces), format(Out, "~n~*c~*c", [Tabs, 9, Spaces, 32]).
