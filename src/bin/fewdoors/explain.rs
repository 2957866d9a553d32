//! `fewdoors explain`.

use std::path::PathBuf;

use fewdoors::internal::{Spelling, note_on_first};
use fewdoors::judge::{Dialect, Explanation};
use fewdoors::report;

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::outcome::Outcome;
use crate::save::OutputFile;
use crate::{judge_input, output, tell};

/// Run five searches on a judge case, to show where plain BFS fails and what revisits cost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors explain examples/bfs-trap.in -o searches.html")]
pub(crate) struct Options {
    /// Judge input; `-` is standard input
    #[arg(value_name = "FILE")]
    input: InputPath,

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

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let input = &self.input;
        let page =
            self.output.as_deref().map(|path| OutputFile::beside(path, input)).transpose()?;
        if let Some(page) = &page {
            page.ending(&["html"])?;
        }
        let (case, count) = judge_input::read(input, self.dialect, false, |reader| {
            reader.select(self.select.as_deref())
        })?;
        if self.select.is_none() {
            let note = note_on_first(count, "cases", Spelling::default());
            tell::notes(&input.to_string(), note.as_slice());
        }

        let number =
            self.select.as_deref().and_then(|which| which.trim().parse().ok()).unwrap_or(1);
        let explanation =
            Explanation::new(&case).map_err(|error| input.blame(error))?.numbered(number, count);
        if let Some(page) = page {
            page.save(explanation.html().map_err(|error| input.blame(error))?.as_bytes())?;
        }
        output::print(|output| {
            report::explanation(output, output::layout(self.json), &explanation)
        })?;
        Ok(Outcome::Success)
    }
}
