//! The score of a match.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_formats::json::Object;

use super::Sprt;

#[derive(Default)]
pub(super) struct Tally {
    /// Our points in each game: 1, ½ or 0.
    pub points: Vec<f64>,
    /// Seconds and moves, ours and the peer's.
    pub clocks: [(f64, u32); 2],
}

impl Tally {
    fn count(&self, points: f64) -> usize {
        self.points.iter().filter(|&&own| own == points).count()
    }

    pub fn score(&self) -> f64 {
        self.points.iter().sum::<f64>() / self.points.len() as f64
    }

    /// Half the 95% interval. The two games of an opening are not independent, so they count as one trial.
    fn error(&self) -> Option<f64> {
        let pairs = (self.points.len() / 2) as f64;
        let squares: f64 =
            self.points.chunks(2).map(|pair| (pair.iter().sum::<f64>() / 2.0 - self.score()).powi(2)).sum();
        (pairs > 1.0).then(|| 1.96 * (squares / (pairs - 1.0) / pairs).sqrt())
    }

    fn mean_seconds(&self) -> [f64; 2] {
        self.clocks.map(|(seconds, moves)| seconds / f64::from(moves.max(1)))
    }

    pub fn to_object(&self) -> Object {
        let [wins, draws, losses] = [1.0, 0.5, 0.0].map(|points| self.count(points));
        let [own, peer] = self.mean_seconds();
        let object = Object::default().with("games", &self.points.len()).with("wins", &wins).with("draws", &draws);
        let object = object.with("losses", &losses).with("score", &self.score()).with("error", &self.error());
        object.with("seconds", &own).with("peer_seconds", &peer)
    }

    /// `75.0% ± 5.1%: 60 won, 30 drawn, 10 lost`.
    pub fn in_words(&self) -> String {
        let [wins, draws, losses] = [1.0, 0.5, 0.0].map(|points| self.count(points));
        // Equal results say nothing of their spread.
        let error = self
            .error()
            .filter(|&error| error > 0.0)
            .map_or_else(String::new, |error| format!(" ± {:.1}%", 100.0 * error));
        format!("{:.1}%{error}: {wins} won, {draws} drawn, {losses} lost", 100.0 * self.score())
    }

    pub fn write(&self, is_json: bool, sprt: Option<Sprt>, out: &mut dyn Write) -> io::Result<()> {
        if is_json {
            return writeln!(
                out,
                "{}",
                self.to_object().with_some("sprt", sprt.map(|sprt| sprt.to_object(&self.points))).serialize_json()
            );
        }
        let [own, peer] = self.mean_seconds();
        writeln!(out, "\nScore {}.", self.in_words())?;
        writeln!(out, "A move took {own:.3} s on average, and the peer's {peer:.3} s.")?;
        sprt.map_or(Ok(()), |sprt| writeln!(out, "{}", sprt.in_words(&self.points)))
    }
}
