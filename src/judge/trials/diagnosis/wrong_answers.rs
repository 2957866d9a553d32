//! The suspects whose very answers can be foretold.

use std::collections::HashSet;

use super::misreadings::{MODELS, answer};
use super::pool::Pool;
use super::suspect::{Check, Forecast, Reply, Suspect, right_answers};
use crate::judge::Case;
use crate::judge::trials::Trial;
use crate::judge::trials::families::{far_corner, sides};
use crate::plan::{Cell, GridPlan};

/// A solution is tried on so many cases that its suspected fault gets wrong, and right.
const MISSED: usize = 8;
const PLAIN: usize = 16;
/// And on so many that tell that fault from each other one which is also suspected.
const TELLING: usize = 3;

pub(super) fn suspects(trial: &Trial, reply: &Reply, pool: &Pool) -> Vec<Suspect> {
    let explains = |&model: &usize| {
        Forecast::OneOf(trial.entries.iter().map(MODELS[model].answers).collect())
            .admits(trial, reply)
    };
    let models: Vec<_> = (0..MODELS.len()).filter(explains).collect();
    let suspect = |&model: &usize| {
        let missed = pool.0.iter().filter(|sample| sample.is_missed_by(model)).take(MISSED);
        let telling = models.iter().flat_map(|&rival| {
            pool.0
                .iter()
                .filter(move |sample| sample.is_safe_from(model) && sample.is_missed_by(rival))
                .take(TELLING)
        });
        let checks =
            telling.chain(missed).map(|sample| sample.check(model)).chain(pool.plain(PLAIN));
        Suspect { hint: MODELS[model].hint, checks: checks.collect() }
    };
    let between_cases =
        [leftovers, only_the_first].into_iter().filter_map(|suspect| suspect(trial, reply, pool));
    models.iter().map(suspect).chain(between_cases).collect()
}

/// Neighbours among the plain cases, two by two.
fn pairs(pool: &Pool) -> impl Iterator<Item = Trial> {
    let plain: Vec<_> = pool.plain(5 * PLAIN).flat_map(|(trial, _)| trial.entries).collect();
    (1..plain.len()).map(move |second| Trial::new(plain[second - 1..=second].iter().cloned()))
}

fn only_the_first(trial: &Trial, reply: &Reply, pool: &Pool) -> Option<Suspect> {
    let forecast = |trial: &Trial| Forecast::OneOf(vec![vec![right_answers(trial)[0]]]);
    forecast(trial).admits(trial, reply).then(|| Suspect {
        hint: "only the first case is answered, but an input may hold many",
        checks: pairs(pool).take(MISSED).map(|pair| (pair.clone(), forecast(&pair))).collect(),
    })
}

fn leftovers(trial: &Trial, reply: &Reply, pool: &Pool) -> Option<Suspect> {
    let missed = |pair: Trial| -> Option<Check> {
        let answers = with_leftovers(&pair);
        (!answers[1].contains(&right_answers(&pair)[1])).then_some((pair, Forecast::OneOf(answers)))
    };
    // Leftovers show within a few cases, so a shrunk input of many has another fault.
    let explains = trial.entries.len() <= MISSED
        && Forecast::OneOf(with_leftovers(trial)).admits(trial, reply);
    explains.then(|| Suspect {
        hint: "walls and doors are left over from the case before",
        checks: pairs(pool).filter_map(missed).take(MISSED).chain(pool.plain(PLAIN)).collect(),
    })
}

/// The answers on a board that is never wiped: if all of it is searched, or only as much as each
/// case's own walls need.
fn with_leftovers(trial: &Trial) -> Vec<Vec<i64>> {
    let mut board = GridPlan::new();
    let answers = |Case { plan, target }: &Case| {
        let walled: HashSet<_> = plan.walls.iter().flat_map(|wall| wall.units()).collect();
        board.doors.retain(|door| !walled.contains(door));
        board.walls.extend(&plan.walls);
        board.doors.extend(&plan.doors);

        let reach = far_corner(plan);
        let within = |[x, y]: [i32; 2]| {
            let mut fenced = board.clone();
            fenced.doors.retain(|door| door.x <= x && door.y <= y);
            fenced.walls.extend(sides([0; 2], [x + 1, y + 1]));
            answer(&fenced, Cell::new(target.x.min(x.into()), target.y.min(y.into())))
        };
        vec![answer(&board, *target), within(reach), within([reach[0].max(reach[1]); 2])]
    };
    trial.cases().map(answers).collect()
}
