//! Assembles a row's sources into one Prolog file in a scratch folder.
//!
//! Everything is streamed, because a child's peak memory is never reported below this process's.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::benches_folder;
use crate::measure::Gap;

pub const FILE: &str = "program.pl";

/// The environment variables that name folders of outside programs, with their defaults.
const OUTSIDE_FOLDERS: [(&str, &str); 3] = [
    ("GPROLOG_EXAMPLES", "/usr/share/doc/gprolog-doc/examples/ExamplesPl"),
    ("SWI_BENCH", "../../swi-bench"),
    ("COURSE", "../../shared"),
];

/// Writes the program: `preamble`, each of `sources`, then `bench_main/0`, which runs `goal`.
pub fn write(folder: &Path, preamble: &str, sources: &str, goal: &str) -> Result<(), Gap> {
    let mut program = BufWriter::new(File::create(folder.join(FILE))?);
    writeln!(program, "{preamble}")?;
    for source in sources.split_whitespace() {
        if let Some(included) = source.strip_prefix('+') {
            let path = locate(included)?;
            fs::write(folder.join(path.file_name().unwrap_or_default()), fs::read(&path)?)?;
        } else if let Some(count) = source.strip_prefix("@facts=") {
            write_facts(&mut program, parse_count(count)?)?;
        } else if let Some(count) = source.strip_prefix("@submissions=") {
            write_submissions(folder, parse_count(count)?)?;
        } else if let Some((notebook, predicates)) = source.split_once('#') {
            write_cells(&mut program, &locate(notebook)?, predicates)?;
        } else {
            io::copy(&mut File::open(locate(source)?)?, &mut program)?;
        }
        writeln!(program)?;
    }
    writeln!(program, "bench_main :- {goal}.")?;
    Ok(program.flush()?)
}

fn parse_count(text: &str) -> Result<u64, Gap> {
    text.parse().map_err(|_| Gap::Failed(format!("bad count {text}")))
}

/// Fills the folder `submissions` with `count` programs, and lists them in `submissions.txt`.
fn write_submissions(folder: &Path, count: u64) -> io::Result<()> {
    let answers = fs::read_to_string(benches_folder().join("programs/grading_submission.pl"))?;
    let submissions = folder.join("submissions");
    if submissions.exists() {
        fs::remove_dir_all(&submissions)?;
    }
    fs::create_dir(submissions)?;
    let mut list = BufWriter::new(File::create(folder.join("submissions.txt"))?);
    for student in 0..count {
        let name = format!("submissions/student{student}.pl");
        fs::write(folder.join(&name), format!("{answers}student({student}).\n"))?;
        writeln!(list, "{name}")?;
    }
    list.flush()
}

fn locate(source: &str) -> Result<PathBuf, Gap> {
    for (variable, default) in OUTSIDE_FOLDERS {
        if let Some(rest) = source.strip_prefix(&format!("${variable}/")) {
            let folder = match std::env::var_os(variable) {
                Some(folder) => PathBuf::from(folder),
                None => benches_folder().join(default),
            };
            let path = folder.join(rest);
            if !path.exists() {
                return Err(Gap::Absent(format!("input not found; set ${variable}")));
            }
            return Ok(path);
        }
    }
    Ok(benches_folder().join(source))
}

/// Copies the notebook's code cells that define one of the comma-separated predicates.
fn write_cells(program: &mut impl Write, path: &Path, predicates: &str) -> io::Result<()> {
    let notebook: serde_json::Value = serde_json::from_reader(BufReader::new(File::open(path)?))?;
    let is_wanted_head =
        |line: &str| line.split_once('(').is_some_and(|(name, _)| predicates.split(',').any(|p| p == name));
    for cell in notebook["cells"].as_array().into_iter().flatten() {
        let lines = cell["source"].as_array().into_iter().flatten();
        let text: String = lines.filter_map(|line| line.as_str()).collect();
        if cell["cell_type"] == "code" && !text.contains("?-") && text.lines().any(is_wanted_head) {
            writeln!(program, "{text}")?;
        }
    }
    Ok(())
}

/// A film database of `count` facts: a sixth films, a sixth people, and the rest roles.
fn write_facts(program: &mut impl Write, count: u64) -> io::Result<()> {
    let entities = (count / 6).max(1);
    let mut state = 1_u64;
    let mut below = |limit: u64| {
        state = state * 48_271 % 2_147_483_647;
        state % limit
    };
    for film in 0..entities {
        let (year, director) = (1920 + below(100), below(entities));
        writeln!(program, "film(f{film}, 'Film number {film}', {year}, p{director}).")?;
    }
    for person in 0..entities {
        let (born, city) = (1900 + below(100), below(entities / 50 + 1));
        writeln!(program, "person(p{person}, {born}, city{city}).")?;
    }
    for _ in 2 * entities..count {
        let (person, film, billing) = (below(entities), below(entities), 1 + below(20));
        writeln!(program, "role(p{person}, f{film}, {billing}).")?;
    }
    Ok(())
}
