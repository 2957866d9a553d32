//! `fewdoors explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use fewdoors::judge::{Dialect, Explanation};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::Input;
use crate::save::OutputFile;
use crate::table::{Table, Value};
use crate::{Outcome, one_of, output};

/// Run five searches on a judge case, to show where plain BFS fails and what revisits cost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors explain examples/bfs-trap.in -o searches.html")]
pub(crate) struct Options {
    /// Judge input; `-` is standard input
    #[arg(value_name = "FILE")]
    input: Input,

    /// Pick one of the file's cases, by its number from 1
    #[arg(long, value_name = "N")]
    select: Option<String>,

    /// Whether `-1 -1` ends the cases or a count comes first [default: detected]
    #[arg(long, value_parser = one_of(Dialect::ALL, Dialect::name))]
    dialect: Option<Dialect>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Also write a page that plays two of the searches side by side
    #[arg(short, long, value_name = "PAGE.html")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct ExplanationJson {
    methods: Vec<MethodJson>,
}

#[derive(Serialize)]
struct MethodJson {
    method: &'static str,
    doors: Option<u32>,
    visits: u64,
    revisits: u64,
    wrong: bool,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let input = &self.input;
        let page =
            self.output.as_deref().map(|path| OutputFile::beside(path, input)).transpose()?;
        page.iter().try_for_each(|page| page.ending(&["html"]).map(drop))?;
        let mut reader = input.judge_reader(self.dialect)?;
        let (case, count) =
            reader.select(self.select.as_deref()).map_err(|error| input.blame(error))?;
        input.note_title_lines(reader.title_lines());
        input.note_first_of(count, "cases", self.select.is_some());

        let explanation = Explanation::new(&case).map_err(|error| input.blame(error))?;
        if let Some(page) = page {
            page.save(explanation.html().map_err(|error| input.blame(error))?.as_bytes())?;
        }
        let methods = explanation.traces().iter().map(|trace| MethodJson {
            method: trace.method,
            doors: trace.doors,
            visits: trace.visits,
            revisits: trace.revisits,
            wrong: trace.doors != explanation.doors(),
        });
        let json = ExplanationJson { methods: methods.collect() };
        output::print(|output| {
            if self.json {
                output::json(output, &json)
            } else {
                write_text(output, &json, &explanation.lesson())
            }
        })?;
        Ok(Outcome::Success)
    }
}

fn write_text(output: &mut dyn Write, json: &ExplanationJson, lesson: &str) -> io::Result<()> {
    let rows = json.methods.iter().map(|row| {
        vec![
            Value::Word(row.method.to_owned()),
            Value::Number(row.doors.map_or(-1.0, f64::from)),
            Value::Count(row.visits),
            Value::Count(row.revisits),
            Value::Word(if row.wrong { "wrong" } else { "" }.to_owned()),
        ]
    });
    Table { headings: vec!["method", "doors", "visits", "revisits", ""], rows: rows.collect() }
        .write_aligned(output)?;
    writeln!(output, "\n{}", lesson.replace(". ", ".\n"))
}
