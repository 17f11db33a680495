% Finding a way through a maze by depth-first search.
%
%   ?- solve(Steps).
%   Steps = [a-b, b-c, c-d, d-j, j-r, r-u].
%
% The maze is a graph: rooms are atoms, and route/2 lists the one-way doors between them.

start(a).
finish(u).

% route(?From, ?To): a door leads from room From to room To. It is dynamic so that you can add
% doors. These two make the loop d-i-p-q-v-d:
%
%   ?- assertz(route(q, v)), assertz(route(v, d)).
:- dynamic route/2.

route(a, g).
route(a, b).
route(b, c).
route(b, h).
route(c, d).
route(d, i).
route(d, j).
route(g, l).
route(g, f).
route(h, o).
route(i, p).
route(j, r).
route(l, s).
route(p, q).
route(r, u).

% --- Plain search: Prolog's own backtracking. It never ends if it enters a loop.

% travel(?From, ?To): some sequence of doors leads from From to To.
travel(Room, Room).
travel(From, To) :-
    route(From, Next),
    travel(Next, To).

% travellog(?From, ?To, -Steps): the same, where Steps lists the doors as Room-Room pairs.
travellog(Room, Room, []).
travellog(From, To, [From-Next|Steps]) :-
    route(From, Next),
    travellog(Next, To, Steps).

solve :-
    solve(_).

solve(Steps) :-
    start(From),
    finish(To),
    travellog(From, To, Steps).

% --- Cycle-safe search: remember the rooms on the way here, and never enter one again.

% travelsafe(+From, ?To, +Visited): To can be reached without entering a room in Visited.
travelsafe(From, To, Visited) :-
    travelsafe(From, To, Visited, _).

% travelsafe(+From, ?To, +Visited, -Steps): the same, with a log of the doors.
% Visited grows on the way in, newest room first; Steps is filled in from the front.
travelsafe(Room, Room, _, []).
travelsafe(From, To, Visited, [From-Next|Steps]) :-
    route(From, Next),
    \+ member(Next, Visited),
    travelsafe(Next, To, [Next|Visited], Steps).

solve2 :-
    solve2(_).

solve2(Steps) :-
    start(From),
    finish(To),
    travelsafe(From, To, [From], Steps).
