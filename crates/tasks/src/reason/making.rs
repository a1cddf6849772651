//! Makes each kind of reason from its moves: its fields, its drawing and its words.

use plytree_core::search::Value;
use plytree_games::describe::{Contents, Described, LineEnds, Prize, Sketch, Star};

use super::tactics::{Ending, after, last_moves};
use super::words::{Teller, Words};
use super::{Kind, Reason, longest_lead};

const MOST_BLOCKED_LINES: usize = 3;

impl<G: Described> Teller<'_, G> {
    fn reason(&self, kind: Kind, line: Vec<G::Move>, words: Words) -> Reason<G::Move> {
        let Words { headline, sentence, text } = words;
        Reason {
            kind,
            winner: self.winner,
            line,
            cells: Vec::new(),
            sequel: Vec::new(),
            sketch: Sketch::default(),
            headline,
            sentence,
            text,
        }
    }

    pub fn line_through(&self, state: &G::State, cell: u32) -> Option<LineEnds> {
        let Contents::Marks(marks) = self.game.contents(state) else { return None };
        marks.line_through(cell, self.winner)
    }

    fn star(&self, state: &G::State, cell: u32) -> Star {
        Star { cell, player: self.winner, line: self.line_through(state, cell) }
    }

    /// The threats that the loser's moves block, which show why those are forced. More than a few would hide the stars.
    fn blocked_lines(&self, line: &[G::Move]) -> Vec<LineEnds> {
        let mut state = self.root.clone();
        let mut blocked = Vec::new();
        for &mv in line {
            if self.game.to_move(&state) != self.winner {
                blocked.extend(self.game.cell_of(&state, mv).and_then(|cell| self.line_through(&state, cell)));
            }
            state = self.game.play(&state, mv);
        }
        if blocked.len() > MOST_BLOCKED_LINES { Vec::new() } else { blocked }
    }

    /// After `lead` the winner has its threats, and after `wait` they take effect.
    pub fn ending(&self, lead: &[G::Move], is_forced: bool, wait: &[G::Move], ending: &Ending) -> Reason<G::Move> {
        let game = self.game;
        let led = after(game, self.root, lead);
        let end = after(game, &led, wait);
        let mut moves = [lead, wait, &last_moves(game, &end)].concat();

        // The eye must see who plays under the star.
        let drawn = lead.len() + wait.len() + usize::from(ending.kind == Kind::Zugzwang);
        let mut sketch = Sketch::of_line(game, self.root, &moves[..drawn]);
        for ghost in &mut sketch.ghosts[lead.len()..][..wait.len()] {
            ghost.is_faint = true;
        }
        sketch.blocked = self.blocked_lines(lead);
        sketch.stars = ending.cells.iter().map(|&cell| self.star(&end, cell)).collect();

        let mut cells = ending.cells.clone();
        let mut sequel = moves.split_off(lead.len());
        if ending.kind == Kind::Zugzwang {
            // The moves in between may make more threats.
            cells.retain(|&cell| self.line_through(&led, cell).is_some());
        } else {
            moves.extend(sequel.drain(..wait.len()));
        }
        let words = if ending.kind == Kind::Zugzwang && !wait.is_empty() {
            self.of_zugzwang(lead, is_forced, &ending.cells, cells.len() == ending.cells.len())
        } else {
            self.of_ending(lead, is_forced, wait, ending)
        };
        Reason { cells, sequel, sketch, ..self.reason(ending.kind, moves, words) }
    }

    /// `line` goes to the end of the game, and its last move has the star.
    pub fn forcing(&self, line: Vec<G::Move>) -> Reason<G::Move> {
        let mut sketch = Sketch::of_line(self.game, self.root, &line);
        if let Some(last) = sketch.ghosts.pop_if(|ghost| ghost.player == self.winner) {
            sketch.stars.push(self.star(&after(self.game, self.root, &line[..line.len() - 1]), last.cell));
        }
        sketch.blocked = self.blocked_lines(&line);
        let words = self.of_forcing(&line);
        Reason { sketch, ..self.reason(Kind::Forced, line, words) }
    }

    pub fn theory(&self, sentence: String) -> Reason<G::Move> {
        self.reason(Kind::Theory, Vec::new(), self.of_theory(sentence))
    }

    pub fn best_play(&self, value: Value, line: Vec<G::Move>) -> Reason<G::Move> {
        let shown = &line[..line.len().min(longest_lead(self.game))];
        let sketch = Sketch::of_line(self.game, self.root, shown);
        let words = self.of_best_play(value, shown);
        Reason { sketch, ..self.reason(Kind::Line, line, words) }
    }

    /// The last move of the line takes the prize.
    pub fn prize(&self, value: Value, line: Vec<G::Move>, prize: Prize) -> Reason<G::Move> {
        let mut sketch = Sketch::of_line(self.game, self.root, &line);
        sketch.stars = prize.cells.iter().map(|&cell| Star { cell, player: self.winner, line: None }).collect();
        let words = self.of_prize(value, &line, &prize);
        Reason { cells: prize.cells, sketch, ..self.reason(Kind::Prize, line, words) }
    }
}
