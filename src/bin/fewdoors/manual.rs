//! `fewdoors completions` and `fewdoors man`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors completions bash > ~/.local/share/bash-completion/completions/fewdoors"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut cli: Command) -> Result<Outcome, Failure> {
        // Written to memory first, since the generator panics at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "fewdoors", &mut script);
        output::print(|output| output.write_all(&script))?;
        Ok(Outcome::Success)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors man > ~/.local/share/man/man1/fewdoors.1")]
pub(crate) struct ManPage;

pub(crate) fn print_man_page(cli: Command) -> Result<Outcome, Failure> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    output::print(|output| {
        let page = Man::new(cli.clone());
        page.render_title(output)?;
        page.render_name_section(output)?;
        page.render_synopsis_section(output)?;
        page.render_description_section(output)?;
        write_example(output, &cli)?;
        cli.get_subcommands().try_for_each(|command| write_command(output, command))
    })?;
    Ok(Outcome::Success)
}

/// A command's own page, as a section of the one page.
fn write_command(output: &mut dyn Write, command: &Command) -> io::Result<()> {
    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    write!(
        output,
        ".SH \"FEWDOORS {}\"\n{}",
        command.get_name().to_uppercase(),
        String::from_utf8_lossy(&sections).replace(".SH ", ".SS ")
    )?;
    write_example(output, command)
}

fn write_example(output: &mut dyn Write, command: &Command) -> io::Result<()> {
    let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(output, ".PP\n.nf\n{}\n.fi", example.replace('-', "\\-"))
}
