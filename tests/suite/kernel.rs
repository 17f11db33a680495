//! What cells do in the kernel. `.ci/jupyter` tests the protocol with Jupyter's own clients.
#![cfg(all(feature = "jupyter", unix))]

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use zeromq::prelude::*;
use zeromq::{DealerSocket, SubSocket, ZmqMessage};

use crate::command::HORNBOOK;

const PATIENCE: Duration = Duration::from_secs(120);

fn hornbook() -> Command {
    let mut command = Command::new(HORNBOOK);
    command.stdin(Stdio::null());
    command
}

/// A kernel, and the least that a front end needs to use it.
struct Kernel {
    process: Child,
    shell: DealerSocket,
    control: DealerSocket,
    iopub: SubSocket,
    runtime: Runtime,
    folder: TempDir,
}

impl Kernel {
    fn start() -> Kernel {
        let folder = tempfile::tempdir().unwrap();
        let (base, file) = (folder.path().join("k"), folder.path().join("k.json"));
        let connection = json!({
            "transport": "ipc", "ip": base, "key": "",
            "hb_port": 1, "stdin_port": 2, "iopub_port": 3, "control_port": 4, "shell_port": 5,
        });
        fs::write(&file, connection.to_string()).unwrap();
        let process = hornbook().args(["kernel", "run"]).arg(file).current_dir(&folder).spawn().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (shell, control, iopub) = (DealerSocket::new(), DealerSocket::new(), SubSocket::new());
        let mut kernel = Kernel { process, shell, control, iopub, runtime, folder };
        while !kernel.folder.path().join("k-5").exists() {
            assert!(kernel.process.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(5));
        }
        let address = |port| format!("ipc://{}-{port}", base.display());
        kernel.runtime.block_on(async {
            kernel.iopub.connect(&address(3)).await.unwrap();
            kernel.iopub.subscribe("").await.unwrap();
            kernel.control.connect(&address(4)).await.unwrap();
            kernel.shell.connect(&address(5)).await.unwrap();
            // The subscription has arrived once some request is heard of.
            while timeout(Duration::from_millis(50), kernel.iopub.recv()).await.is_err() {
                let request = message("kernel_info_request", None, "");
                kernel.shell.send(request).await.unwrap();
            }
        });
        kernel
    }

    fn send(&mut self, id: Option<&str>, code: &str) {
        self.runtime.block_on(self.shell.send(message("execute_request", id, code))).unwrap();
    }

    fn command(&mut self, kind: &str) {
        self.runtime.block_on(async {
            self.control.send(message(kind, None, "")).await.unwrap();
            timeout(PATIENCE, self.control.recv()).await.unwrap().unwrap();
        });
    }

    /// The running cell's next output, or `None` at its end.
    fn output(&mut self) -> Option<Value> {
        loop {
            let next = self.runtime.block_on(async { timeout(PATIENCE, self.iopub.recv()).await });
            let frames = next.unwrap().unwrap().into_vec();
            let [parent, content] = [4, 6].map(|at| serde_json::from_slice::<Value>(&frames[at]).unwrap());
            match &*frames[0] {
                _ if parent["msg_type"] != "execute_request" => {}
                b"status" if content["execution_state"] == "idle" => return None,
                b"status" | b"execute_input" => {}
                _ => return Some(content),
            }
        }
    }

    fn outputs(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.output()).collect()
    }

    fn edit(&mut self, id: &str, code: &str) {
        self.send(Some(id), code);
        self.outputs();
    }

    fn run(&mut self, code: &str) -> Vec<Value> {
        self.send(None, code);
        self.outputs()
    }

    /// A line for each output: its text, or the value of an error.
    fn shows(&mut self, code: &str) -> String {
        let outputs = self.run(code);
        let texts =
            outputs.iter().flat_map(|output| [&output["text"], &output["data"]["text/plain"], &output["evalue"]]);
        Vec::from_iter(texts.filter_map(Value::as_str)).join("\n")
    }

    fn facts(&mut self) -> String {
        self.shows("?- findall(_X, p(_X), L).")
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn message(kind: &str, id: Option<&str>, code: &str) -> ZmqMessage {
    let mut message = ZmqMessage::from("<IDS|MSG>");
    message.push_back("".into());
    for part in [json!({ "msg_type": kind }), json!({}), json!({ "cellId": id }), json!({ "code": code })] {
        message.push_back(part.to_string().into());
    }
    message
}

#[test]
fn an_edited_cell_replaces_its_clauses_in_place() {
    let mut kernel = Kernel::start();
    kernel.edit("first", "p(1). p(2).");
    kernel.edit("second", "p(3). p(2).");
    kernel.run("?- asserta(p(a)), assertz(p(z)).");
    assert_eq!(kernel.facts(), "L = [a, 1, 2, 3, z].");
    kernel.edit("first", "p(0). p(1).");
    assert_eq!(kernel.facts(), "L = [a, 0, 1, 3, 2, z].");
    kernel.edit("second", "");
    assert_eq!(kernel.facts(), "L = [a, 0, 1, z].");
    kernel.run("p(1). p(9).");
    kernel.edit("first", "");
    assert_eq!(kernel.facts(), "L = [a, 1, 9, z].");
}

#[test]
fn running_a_cell_again_restores_what_was_retracted() {
    let mut kernel = Kernel::start();
    kernel.edit("facts", "p(1). p(2).");
    kernel.run("?- retract(p(1)).");
    kernel.edit("facts", "p(1). p(2).");
    assert_eq!(kernel.facts(), "L = [1, 2].");
}

#[test]
fn a_predicate_goes_with_its_last_clause() {
    let mut kernel = Kernel::start();
    kernel.edit("a", "q(1). last(_, mine).\n:- dynamic r/1.\nr(1).");
    assert_eq!(kernel.shows("?- last([a], X)."), "X = mine.");
    kernel.edit("a", "");
    assert_eq!(kernel.shows("?- q(X). ?- last([a], X). ?- r(X)."), "existence_error(procedure,q/1)\nX = a.\nfalse.");
}

#[test]
fn grammar_rules_and_matching_rules_are_replaced_too() {
    let mut kernel = Kernel::start();
    kernel.edit("a", "g --> [a]. m(1, Y) => Y = old.");
    kernel.edit("b", "g --> [b]. m(X, Y), X < 5 => Y = small.");
    kernel.edit("a", "g --> [c]. m(1, Y) => Y = new.");
    let expected = "X = [c] ;\nX = [b].\nY = new.\nY = small.\nexistence_error(matching_rule,m(9,a))";
    assert_eq!(kernel.shows("?- phrase(g, X). ?- m(1, Y). ?- m(2, Y). ?- m(9, a)."), expected);
}

#[test]
fn tables_follow_the_edits() {
    let mut kernel = Kernel::start();
    kernel.edit("facts", "e(1). e(1+0). e(2).");
    kernel.edit("rule", ":- table p/1.\np(X) :- e(E), X is E.");
    let count = |kernel: &mut Kernel| kernel.shows("?- aggregate_all(count, p(_), N).");
    assert_eq!(count(&mut kernel), "N = 2.");
    kernel.edit("facts", "");
    assert_eq!(count(&mut kernel), "existence_error(procedure,e/1)");
    kernel.edit("facts", "e(1). e(1+0).");
    assert_eq!(count(&mut kernel), "N = 1.");
    kernel.edit("rule", "p(X) :- e(E), X is E.");
    assert_eq!(count(&mut kernel), "N = 2.");
}

#[test]
fn pictures_are_drawn_in_the_cell() {
    let mut kernel = Kernel::start();
    kernel.run("likes(ann, tea).");
    for query in ["?- why(likes(ann, X)).", "?- search_tree(likes(ann, X))."] {
        let picture = kernel.run(query)[0]["data"]["image/svg+xml"].to_string();
        assert!(picture.contains("<svg") && picture.contains("tea"), "{picture}");
    }
}

#[test]
fn advice_speaks_of_cells() {
    let mut kernel = Kernel::start();
    assert_eq!(kernel.shows("member(_, [1]). p."), "% 2 clauses for member/2 (in place of the library's) and p/0.");
    fs::write(kernel.folder.path().join("own.pl"), "last(a, b).").unwrap();
    let refusal = kernel.run(":- [own].\nlast(c, d).")[0]["traceback"].to_string();
    assert!(refusal.contains(":- dynamic last/2."), "{refusal}");
    for (query, advice) in [("?- zebra(a).", "leave out the `?-`"), ("?- zebra(X).", "run the cell")] {
        let report = kernel.run(query)[0]["traceback"].to_string();
        assert!(report.contains(advice), "{report}");
    }
}

#[test]
fn directives_run_in_order_and_an_error_ends_only_its_own_part() {
    let mut kernel = Kernel::start();
    let cell = ":- op(700, xfx, likes), write(hello).\nann likes bob.\np(a b).\n?- throw(oops).\n?- X likes bob";
    assert_eq!(kernel.shows(cell), "hello\nsyntax_error(operator_expected)\noops\nX = ann.");
    assert_eq!(kernel.shows("p(1). ?- halt. p(2)."), "halt(0)");
    assert_eq!(kernel.facts(), "L = [1].");
    let report = kernel.run("\n?- lenght([], N).")[0]["traceback"].to_string();
    assert!(report.contains("In [4]:2:4") && report.contains("length/2"), "{report}");
}

#[test]
fn several_variables_make_a_table_in_which_text_stays_text() {
    let mut kernel = Kernel::start();
    let mut table = |query| kernel.run(query)[0]["data"]["text/html"].as_str().map(str::to_owned);
    assert_eq!(table("?- member(X, [1, 2])."), None);
    let html = table("?- member(X, ['<b>&', 2]), dif(Y, a).").unwrap();
    assert_eq!(html.matches("<tr>").count(), 3);
    assert!(html.contains("'&lt;b&gt;&amp;'") && html.contains("dif(Y, a)"), "{html}");
}

#[test]
fn an_interrupt_explains_the_loop_and_keeps_the_database() {
    let mut kernel = Kernel::start();
    kernel.send(None, "p(1). e(a, b). e(b, a). walk(X) :- e(X, Y), walk(Y).\n?- write(started), walk(a).\np(2).");
    assert_eq!(kernel.output().unwrap()["text"], "started");
    let hint = kernel.output().unwrap();
    assert!(hint.to_string().contains("still running"), "{hint}");
    kernel.command("interrupt_request");
    let error = kernel.outputs().pop().unwrap();
    assert_eq!(error["ename"], "interrupted");
    assert!(error["traceback"].to_string().contains("walk(b)"), "{error}");
    assert_eq!(kernel.facts(), "L = [1].");
}

#[test]
fn a_flood_is_cut_short_and_the_answer_still_comes() {
    let mut kernel = Kernel::start();
    let shown = kernel.shows("?- format(atom(_A), '~*c', [100000, 0'x]), forall(between(1, 120, _), write(_A)).");
    assert_eq!(shown.matches('x').count(), 10 << 20);
    assert!(shown.contains("the rest is not shown") && shown.ends_with("true."));
}

#[test]
fn shutting_down_writes_open_files() {
    let mut kernel = Kernel::start();
    kernel.run("?- open(log, write, _S), write(_S, kept).");
    kernel.command("shutdown_request");
    assert!(kernel.process.wait().unwrap().success());
    assert_eq!(fs::read_to_string(kernel.folder.path().join("log")).unwrap(), "kept");
}

#[test]
fn installing_keeps_another_kernel_of_the_same_name() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("kernels/jswipl");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("kernel.json"), "theirs").unwrap();
    let install = |name| {
        let mut command = hornbook();
        command.args(["kernel", "install", "--name", name]).env("JUPYTER_DATA_DIR", data.path());
        command.output().unwrap().status.code()
    };
    assert_eq!(["jswipl", "jswipl", "../up"].map(install), [0, 0, 2].map(Some));
    assert_eq!(fs::read_to_string(folder.join("kernel.json.old")).unwrap(), "theirs");
    let ours: Value = serde_json::from_slice(&fs::read(folder.join("kernel.json")).unwrap()).unwrap();
    assert_eq!(ours["argv"][1], "kernel");
}
