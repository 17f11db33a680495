% findall, bagof, setof and sort over a table of marks.

subject(logic, 3).
subject(algebra, 7).
subject(databases, 11).
subject(compilers, 13).
subject(networks, 17).

mark(Year, Student, Subject, Mark) :-
    between(1, 400, Student),
    subject(Subject, Weight),
    Mark is (Student * Weight + Year * Student * Student) mod 101.

average(Year, Student, Average) :-
    bagof(Mark, Subject^mark(Year, Student, Subject, Mark), Marks),
    sum_list(Marks, Sum),
    length(Marks, Count),
    Average is Sum // Count.

report(Year) :-
    setof(Average-Student, average(Year, Student, Average), Ranking),
    last(Ranking, Best),
    findall(Subject-Count,
            ( setof(S, M^( mark(Year, S, Subject, M), M >= 50 ), Passed), length(Passed, Count) ),
            Passes),
    findall(Mark, mark(Year, _, _, Mark), Marks),
    sort(Marks, Distinct),
    length(Distinct, Different),
    write(report(Best, Passes, Different)), nl.

main(N) :- forall(between(1, N, Year), report(Year)).
