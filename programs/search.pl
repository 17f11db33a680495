% Searches for any problem that defines these two predicates, as eightpuzzle.pl does:
%
%   apply(?Operator, +State, -Next)    Operator turns State into Next. States are ground.
%   goal(+State)                       State is a goal.
%
% Each search gives a Path: the list of operators that leads from Start to a goal.
%
%   Search                              Shortest path?                   Memory
%   dfs(Bound, Start, Path)             no                               one path
%   ids(Start, Path)                    yes                              one path
%   bfs(Start, Path)                    yes                              every state reached
%   greedy(Heuristic, Start, Path)      no                               every state reached
%   astar(Heuristic, Start, Path)       if Heuristic never overestimates every state reached
%
% A Heuristic is the name of a predicate: call(Heuristic, State, Estimate).

:- multifile apply/3, goal/1.

% dfs(+Bound, +Start, -Path): depth-bounded search. On backtracking it gives every path of at
% most Bound operators that does not repeat a state.
dfs(Bound, Start, Path) :-
    walk(Bound, Start, [Start], Path, End),
    goal(End).

% walk(+Bound, +State, +Visited, ?Path, -End): Path leads from State to End, avoiding Visited.
walk(_, State, _, [], State).
walk(Bound, State, Visited, [Operator|Path], End) :-
    Bound > 0,
    Left is Bound - 1,
    apply(Operator, State, Next),
    \+ memberchk(Next, Visited),
    walk(Left, Next, [Next|Visited], Path, End).

% ids(+Start, -Path): iterative deepening. It tries paths of length 0, then 1, then 2 and so on,
% and fails once no walk is that long.
ids(Start, Path) :-
    deepen(0, Start, Path).

deepen(Length, Start, Path) :-
    length(Path, Length),
    dfs(Length, Start, Path).
deepen(Length, Start, Path) :-
    Longer is Length + 1,
    length(Walk, Longer),
    once(walk(Longer, Start, [Start], Walk, _)),
    deepen(Longer, Start, Path).

% The other three searches are one algorithm: always expand the waiting node of lowest priority.
% They differ only in what the priority is.

% bfs(+Start, -Path): breadth-first search takes the node nearest to Start.
bfs(Start, Path) :-
    best_first(by_depth, Start, Path).

% greedy(+Heuristic, +Start, -Path): greedy best-first takes the node that looks nearest a goal.
greedy(Heuristic, Start, Path) :-
    best_first(by_estimate(Heuristic), Start, Path).

% astar(+Heuristic, +Start, -Path): A* takes the node whose whole path looks shortest.
astar(Heuristic, Start, Path) :-
    best_first(by_total(Heuristic), Start, Path).

by_depth(_, Depth, Depth).

by_estimate(Heuristic, State, _, Estimate) :-
    call(Heuristic, State, Estimate).

by_total(Heuristic, State, Depth, Total) :-
    call(Heuristic, State, Estimate),
    Total is Depth + Estimate.

% best_first(+Rank, +Start, -Path): call(Rank, State, Depth, Priority) orders the nodes.
%
% Waiting is a heap of node(State, Depth, Trail), where Trail is the path so far, last operator
% first. Depths maps each expanded state to the least depth at which it was expanded.
best_first(Rank, Start, Path) :-
    list_to_heap([0-node(Start, 0, [])], Waiting),
    empty_assoc(Depths),
    explore(Rank, Waiting, Depths, Trail),
    reverse(Trail, Path).

explore(Rank, Waiting0, Depths0, Found) :-
    get_from_heap(Waiting0, _, node(State, Depth, Trail), Waiting1),
    (   goal(State)
    ->  Found = Trail
    ;   get_assoc(State, Depths0, Known),
        Known =< Depth
    ->  explore(Rank, Waiting1, Depths0, Found)
    ;   put_assoc(State, Depths0, Depth, Depths),
        Deeper is Depth + 1,
        findall(Operator-Next, apply(Operator, State, Next), Moves),
        foldl(add_child(Rank, Deeper, Trail), Moves, Waiting1, Waiting),
        explore(Rank, Waiting, Depths, Found)
    ).

add_child(Rank, Depth, Trail, Operator-State, Waiting0, Waiting) :-
    call(Rank, State, Depth, Priority),
    add_to_heap(Waiting0, Priority, node(State, Depth, [Operator|Trail]), Waiting).
