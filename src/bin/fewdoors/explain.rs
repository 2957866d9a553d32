//! `fewdoors explain`.

use std::path::PathBuf;

use fewdoors::judge::{Dialect, Explanation};
use fewdoors::report;

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::output;
use crate::save::OutputFile;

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

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let input = &self.input;
        let page =
            self.output.as_deref().map(|path| OutputFile::beside(path, input)).transpose()?;
        page.iter().try_for_each(|page| page.ending(&["html"]).map(drop))?;
        let (mut reader, head) = input.judge_reader(self.dialect)?;
        let selected = reader.select(self.select.as_deref());
        let (case, count) = input.judged(selected, &reader, &head)?;
        input.note_first_of(count, "cases", self.select.is_some());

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
