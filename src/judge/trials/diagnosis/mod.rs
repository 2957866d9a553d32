//! Names a solution's fault, but only where a model of that fault behaves as the solution does.

mod misreadings;
mod pool;
mod sizes;
mod suspect;
mod wrong_answers;

pub use suspect::Reply;

use super::Trial;

impl Trial {
    /// The fault of a solution that gave this wrong `reply` to this input, which is best shrunk
    /// first. A fault is named only if it explains that reply and those to a few more inputs,
    /// which `run` is asked for, and no other known fault does. `run` may say `None` to stop.
    ///
    /// ```
    /// use fewdoors::judge::{Reply, Trial};
    ///
    /// // A "solution" whose infinity is 500.
    /// let run = |trial: &Trial| {
    ///     Reply::Answers(trial.answers().iter().map(|doors| doors.filter(|&doors| doors < 500).map_or(-1, i64::from)).collect())
    /// };
    /// let failing = Trial::extremes(1).find(|trial| trial.answers()[0] > Some(500)).unwrap();
    /// let hint = failing.diagnose(&run(&failing), |trial| Some(run(trial)));
    /// assert!(hint.unwrap().contains("infinity"));
    /// ```
    pub fn diagnose(
        &self,
        reply: &Reply,
        mut run: impl FnMut(&Self) -> Option<Reply>,
    ) -> Option<&'static str> {
        let pool = pool::Pool::new();
        let suspects = wrong_answers::suspects(self, reply, &pool)
            .into_iter()
            .chain(sizes::suspects(self, reply, &pool));
        let mut hints = Vec::new();
        for suspect in suspects {
            if suspect.is_borne_out(&mut run)? {
                hints.push(suspect.hint);
            }
        }
        hints.dedup();
        (hints.len() == 1).then(|| hints[0])
    }
}
