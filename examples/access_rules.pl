% Who may do what with a document. The host supplies user(Name, Role), member_of(+Name, -Team)
% and the document itself, as document(Title, Owner, Audience, Locked).

% decision(+Name, +Action, +Document, -Decision): the first answer is the one that counts.
decision(Name, _, _, deny(unknown_user)) :- \+ user(Name, _).
decision(_, write, document(_, _, _, true), deny(locked)).
decision(Name, Action, Document, allow(Reason)) :- may(Name, Action, Document, Reason).
decision(_, _, _, deny(no_rule)).

may(Name, _, document(_, Name, _, _), owner).
may(Name, read, _, auditor) :- user(Name, auditor).
may(_, read, document(_, _, everyone, _), published).
may(Name, _, document(_, _, team(Team), _), Team) :-
    user(Name, staff),
    member_of(Name, Own),
    within(Own, Team).

% A team's members also belong to the teams above it.
within(Team, Team).
within(Team, Above) :- part_of(Team, Parent), within(Parent, Above).

part_of(compilers, engineering).
part_of(engineering, company).
