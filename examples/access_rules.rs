//! Access rules over a host's own data. The rules are in `access_rules.pl`, where an administrator
//! could change them, so they run under limits. Run it with `cargo run --example access_rules`.

use std::collections::HashMap;
use std::sync::{Arc, RwLock};

use hornbook::{Engine, Error, Prepared, Result, Serde};
use serde::{Deserialize, Serialize};

/// In Prolog, `user(ann, staff)`.
#[derive(Serialize)]
struct User {
    name: &'static str,
    role: Role,
}

#[derive(Serialize)]
enum Role {
    Staff,
    Auditor,
}

/// In Prolog, `document('Road map', ann, team(engineering), false)`.
#[derive(Serialize)]
struct Document {
    title: &'static str,
    owner: &'static str,
    audience: Audience,
    locked: bool,
}

#[derive(Serialize)]
enum Audience {
    Everyone,
    Team(&'static str),
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Action {
    Read,
    Write,
}

/// In Prolog, `allow(Reason)` or `deny(Reason)`.
#[derive(Debug, PartialEq, Deserialize)]
enum Decision {
    Allow(String),
    Deny(String),
}

/// Each person's teams. The host goes on changing this, so Prolog looks at it and keeps no copy.
type Directory = Arc<RwLock<HashMap<String, Vec<String>>>>;

struct Policy {
    engine: Engine,
    decision: Prepared,
}

impl Policy {
    fn new(rules: &str, users: &[User], directory: Directory) -> Result<Policy> {
        let limited = Engine::builder().memory_limit(16 << 20).inference_limit(100_000);
        let mut engine = limited.build()?;
        for user in users {
            engine.add_clause(Serde(user))?;
        }
        engine.define_relation("member_of", move |name: String| {
            let directory = directory.read().map_err(Error::host)?;
            Ok(directory.get(&name).cloned().unwrap_or_default())
        })?;
        for warning in engine.consult_named("access_rules.pl", rules)? {
            eprintln!("{warning}");
        }
        let decision = engine.prepare("decision(Name, Action, Document, Decision)")?;
        Ok(Policy { engine, decision })
    }

    /// Rules that throw, loop or say nothing deny the request.
    fn decide(&mut self, name: &str, action: Action, document: &Document) -> Decision {
        let request = (self.engine.query(&self.decision))
            .bind("Name", name)
            .bind("Action", Serde(action))
            .bind("Document", Serde(document));
        match request.value("Decision") {
            Ok(Some(Serde(decision))) => decision,
            Ok(None) => Decision::Deny("no_answer".into()),
            Err(error) => {
                eprintln!("{error}");
                Decision::Deny("broken_rules".into())
            }
        }
    }
}

const RULES: &str = include_str!("access_rules.pl");

const USERS: [User; 3] = [
    User { name: "ann", role: Role::Staff },
    User { name: "bob", role: Role::Staff },
    User { name: "cy", role: Role::Auditor },
];

const ROAD_MAP: Document =
    Document { title: "Road map", owner: "ann", audience: Audience::Team("engineering"), locked: false };

const HANDBOOK: Document = Document { title: "Handbook", owner: "bob", audience: Audience::Everyone, locked: true };

fn main() -> Result<()> {
    let directory = HashMap::from([("bob".into(), vec!["compilers".into()])]);
    let mut policy = Policy::new(RULES, &USERS, Arc::new(RwLock::new(directory)))?;
    for document in [&ROAD_MAP, &HANDBOOK] {
        for name in ["ann", "bob", "cy", "dee"] {
            for action in [Action::Read, Action::Write] {
                let decision = policy.decide(name, action, document);
                println!("{name} {action:?} {}: {decision:?}", document.title);
            }
        }
    }
    Ok(())
}

#[test]
fn decisions_follow_the_rules_and_the_live_directory() -> Result<()> {
    let (allow, deny) = (|why: &str| Decision::Allow(why.into()), |why: &str| Decision::Deny(why.into()));
    let directory = Directory::default();
    let mut policy = Policy::new(RULES, &USERS, directory.clone())?;
    assert_eq!(policy.decide("bob", Action::Write, &ROAD_MAP), deny("no_rule"));
    directory.write().unwrap().insert("bob".into(), vec!["compilers".into()]);
    assert_eq!(policy.decide("bob", Action::Write, &ROAD_MAP), allow("engineering"));
    assert_eq!(policy.decide("bob", Action::Write, &HANDBOOK), deny("locked"));
    assert_eq!(policy.decide("_", Action::Read, &HANDBOOK), deny("unknown_user"));

    let mut broken = Policy::new("decision(_, _, _, _) :- repeat, fail.", &USERS, directory)?;
    assert_eq!(broken.decide("ann", Action::Read, &HANDBOOK), deny("broken_rules"));
    Ok(())
}
