% Unweighted directed graphs: a list of Vertex-Neighbours pairs, sorted by vertex, in which
% Neighbours is an ordered set. Edges are From-To pairs.

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph)
%  Graph has Edges, their ends, and any further Vertices.
%  ?- vertices_edges_to_ugraph([c], [a-b], G), G == [a-[b], b-[], c-[]].
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Sources),
    pairs_values(Sorted, Targets),
    ( var(Vertices) -> Vertices = [] ; true ),
    append(Targets, Vertices, Others),
    add_vertices(Sources, Others, Graph).

%! vertices(+Graph, -Vertices)
%  Vertices is the ordered set of the vertices of Graph.
%  ?- vertices([a-[b], b-[]], V), V == [a, b].
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges)
%  Edges is the ordered set of the edges of Graph.
%  ?- edges([a-[b], b-[]], E), E == [a-b].
edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(From-Targets, Edges, Tail) :- foldl(edge(From), Targets, Edges, Tail).

edge(From, To, [From-To|Tail], Tail).

%! add_vertices(+Graph, +Vertices, -NewGraph)
%  NewGraph is Graph with Vertices.
%  ?- add_vertices([b-[]], [a], G), G == [a-[], b-[]].
add_vertices(Graph, Vertices, NewGraph) :-
    sort(Vertices, Sorted),
    maplist(isolated, Sorted, Added),
    ugraph_union(Graph, Added, NewGraph).

isolated(Vertex, Vertex-[]).

%! del_vertices(+Graph, +Vertices, -NewGraph)
%  NewGraph is Graph without Vertices and their edges.
%  ?- del_vertices([a-[b], b-[]], [b], G), G == [a-[]].
del_vertices(Graph, Vertices, NewGraph) :-
    add_vertices([], Vertices, Isolated),
    ord_list_to_assoc(Isolated, Unwanted),
    convlist(row_without(Unwanted), Graph, NewGraph).

row_without(Unwanted, Vertex-Targets, Vertex-Kept) :-
    \+ has_key(Unwanted, Vertex),
    exclude(has_key(Unwanted), Targets, Kept).

has_key(Assoc, Key) :- get_assoc(Key, Assoc, _).

%! add_edges(+Graph, +Edges, -NewGraph)
%  NewGraph is Graph with Edges and their ends.
%  ?- add_edges([], [a-b], G), G == [a-[b], b-[]].
add_edges(Graph, Edges, NewGraph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph, Added, NewGraph).

%! del_edges(+Graph, +Edges, -NewGraph)
%  NewGraph is Graph without Edges. No vertex is removed.
%  ?- del_edges([a-[b], b-[]], [a-b], G), G == [a-[], b-[]].
del_edges(Graph, Edges, NewGraph) :-
    edges(Graph, All), sort(Edges, Unwanted), ord_subtract(All, Unwanted, Kept),
    vertices(Graph, Vertices),
    vertices_edges_to_ugraph(Vertices, Kept, NewGraph).

%! ugraph_union(+Graph1, +Graph2, -Graph)
%  Graph has the vertices and edges of both graphs.
%  ?- ugraph_union([a-[a]], [a-[b], b-[]], G), G == [a-[a, b], b-[]].
ugraph_union([], Graph, Graph).
ugraph_union([Row|Rows], Other, Graph) :- merge_rows(Other, Row, Rows, Graph).

merge_rows([], Row, Rows, [Row|Rows]).
merge_rows([W-Ws|Others], V-Vs, Rows, [First|Graph]) :-
    compare(Order, V, W),
    (   Order == (<) -> First = V-Vs, merge_rows(Rows, W-Ws, Others, Graph)
    ;   Order == (>) -> First = W-Ws, merge_rows(Others, V-Vs, Rows, Graph)
    ;   ord_union(Vs, Ws, Both), First = V-Both, ugraph_union(Rows, Others, Graph)
    ).

%! neighbours(+Vertex, +Graph, -Neighbours)
%  Neighbours is the ordered set of vertices to which Vertex has an edge.
%  ?- neighbours(a, [a-[b], b-[]], N), N == [b].
neighbours(Vertex, [V-Targets|Graph], Neighbours) :-
    ( V == Vertex -> Neighbours = Targets ; neighbours(Vertex, Graph, Neighbours) ).

%! neighbors(+Vertex, +Graph, -Neighbours)
%  Another spelling of neighbours/3.
%  ?- neighbors(a, [a-[b], b-[]], N), N == [b].
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! transpose_ugraph(+Graph, -Reversed)
%  Reversed is Graph with every edge turned round.
%  ?- transpose_ugraph([a-[b], b-[]], G), G == [a-[], b-[a]].
transpose_ugraph(Graph, Reversed) :-
    edges(Graph, Edges), transpose_pairs(Edges, Turned),
    vertices(Graph, Vertices),
    vertices_edges_to_ugraph(Vertices, Turned, Reversed).

%! complement(+Graph, -Complement)
%  Complement has the edges between different vertices that Graph lacks.
%  ?- complement([a-[b], b-[]], G), G == [a-[], b-[a]].
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(missing_targets(Vertices), Graph, Complement).

missing_targets(Vertices, Vertex-Targets, Vertex-Missing) :-
    ord_add_element(Targets, Vertex, Present),
    ord_subtract(Vertices, Present, Missing).

%! compose(+Graph1, +Graph2, -Graph)
%  Graph has an edge for each edge of Graph1 followed by one of Graph2.
%  ?- compose([a-[b]], [b-[c]], G), G == [a-[c], b-[]].
compose(Graph1, Graph2, Graph) :-
    vertices(Graph2, Vertices), add_vertices(Graph1, Vertices, First),
    ord_list_to_assoc(Graph2, Second),
    maplist(one_step_on(Second), First, Graph).

one_step_on(Rows, Vertex-Middles, Vertex-Targets) :-
    convlist(targets(Rows), Middles, Sets),
    ord_union(Sets, Targets).

targets(Rows, Vertex, Targets) :- get_assoc(Vertex, Rows, Targets).

%! reachable(+Vertex, +Graph, -Vertices)
%  Vertices is the ordered set of Vertex and all that can be reached from it.
%  ?- reachable(b, [a-[b], b-[c], c-[]], V), V == [b, c].
reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Rows),
    has_key(Rows, Vertex),
    reached_from([Vertex], Rows, Vertices).

reached_from(Starts, Rows, Vertices) :-
    empty_assoc(None), explore(Starts, Rows, None, Seen), assoc_to_keys(Seen, Vertices).

explore([], _, Seen, Seen).
explore([Vertex|Agenda], Rows, SoFar, Seen) :-
    (   has_key(SoFar, Vertex)
    ->  explore(Agenda, Rows, SoFar, Seen)
    ;   put_assoc(Vertex, SoFar, true, More),
        ( targets(Rows, Vertex, Targets) -> append(Targets, Agenda, Next) ; Next = Agenda ),
        explore(Next, Rows, More, Seen)
    ).

%! transitive_closure(+Graph, -Closure)
%  Closure has an edge for each path in Graph.
%  ?- transitive_closure([a-[b], b-[c], c-[]], G), G == [a-[b, c], b-[c], c-[]].
transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Rows),
    maplist(closed_row(Rows), Graph, Closure).

closed_row(Rows, Vertex-Targets, Vertex-Reached) :- reached_from(Targets, Rows, Reached).

%! ugraph_layers(+Graph, -Layers)
%  Layers groups the vertices so that every edge leads to a later layer. Fails on a cycle.
%  ?- ugraph_layers([a-[c], b-[c], c-[]], L), L == [[a, b], [c]].
ugraph_layers(Graph, Layers) :-
    transpose_ugraph(Graph, Reversed),
    maplist(in_degree, Reversed, Degrees),
    convlist(source, Degrees, Sources),
    ord_list_to_assoc(Degrees, Waiting),
    ord_list_to_assoc(Graph, Rows),
    layers(Sources, Rows, Waiting, Found),
    append(Found, Placed), same_length(Placed, Graph),
    Layers = Found.

in_degree(Vertex-Sources, Vertex-Degree) :- length(Sources, Degree).

source(Vertex-0, Vertex).

layers([], _, _, []).
layers([Vertex|Others], Rows, Waiting, [[Vertex|Others]|Layers]) :-
    maplist(targets(Rows), [Vertex|Others], Sets),
    append(Sets, Targets),
    release(Targets, Waiting, StillWaiting, Next),
    layers(Next, Rows, StillWaiting, Layers).

% Counts off one incoming edge of each target. A vertex is free when none is left.
release([], Waiting, Waiting, []).
release([Vertex|Targets], Before, After, Free) :-
    get_assoc(Vertex, Before, Degree, Middle, Fewer),
    Fewer is Degree - 1,
    ( Fewer =:= 0 -> Free = [Vertex|More] ; Free = More ),
    release(Targets, Middle, After, More).

%! top_sort(+Graph, -Vertices)
%  Vertices is ordered so that every edge leads forward. Fails on a cycle.
%  ?- top_sort([a-[], b-[a]], L), L == [b, a].
top_sort(Graph, Vertices) :- ugraph_layers(Graph, Layers), append(Layers, Vertices).

%! connect_ugraph(+Graph, -Start, -Connected)
%  Connected is Graph with a new first vertex, Start, that has an edge to every other.
%  ?- connect_ugraph([1-[]], S, G), S-G == 0-[0-[1], 1-[]].
connect_ugraph([], 0, []).
connect_ugraph([First-Targets|Rows], Start, [Start-[First|Others], First-Targets|Rows]) :-
    vertices(Rows, Others),
    ( number(First) -> Start is First - 1 ; Start = 0 ).
