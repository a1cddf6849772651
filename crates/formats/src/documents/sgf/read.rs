//! Follows an SGF game's tokens into a save.

use plytree_core::{Error, Game, Limit, Options, Player};
use plytree_games::mnk::Grid;

use super::header::{Header, RULES, SETUP, read_player};
use super::tokens::{Property, Token, Tokens};
use super::write::says_more_than_the_rule;
use super::{COLOURS, PASSES, RULE, is_annotation, read_point, start_in};
use crate::documents::{Foreign, collection};
use crate::read_numbered_move;
use crate::record::{Annotated, Annotation, Location, MOST_MOVES};

const MOST_PROPERTIES: usize = 1_000_000;

/// A position in the game, and the place in the save where its next move goes.
#[derive(Clone)]
struct Branch {
    grid: Grid,
    place: Location,
    /// A forbidden move or a pass has ended it, so the rest is passed over.
    is_cut: bool,
}

fn mover(property: &Property) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| COLOURS[player.index()] == property.name)
}

pub(super) struct Reader<'a> {
    pub tokens: Tokens<'a>,
    flags: &'a Options,
    header: Header<'a>,
    /// What there is from the first move on.
    begun: Option<Foreign>,
    /// Where the game stands. `None` is its start.
    branch: Option<Branch>,
    /// The same for each open bracket.
    outer: Vec<Option<Branch>>,
    /// The properties of the node that is being read.
    node: Vec<Property<'a>>,
    /// What a variation says before its first move waits for that move.
    is_before_variation: bool,
    waiting: Annotation,
    annotations: Vec<Annotated>,
    moves: usize,
    /// The first closing bracket ends the main line.
    is_past_main_line: bool,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: Tokens<'a>, flags: &'a Options) -> Self {
        Reader {
            tokens,
            flags,
            header: Header::default(),
            begun: None,
            branch: None,
            outer: Vec::new(),
            node: Vec::new(),
            is_before_variation: false,
            waiting: Annotation::default(),
            annotations: Vec::new(),
            moves: 0,
            is_past_main_line: false,
        }
    }

    /// Takes what has begun, or else begins.
    fn begin(&mut self, mover: Option<Player>) -> Result<Foreign, Error> {
        if let Some(begun) = self.begun.take() {
            return Ok(begun);
        }
        let (game, rule) = self.header.game(self.flags, &mut self.tokens.at)?;
        let start = self.header.start(&game.rules(), mover)?;
        let mut begun = Foreign::new(game, rule, start);
        begun.notes = std::mem::take(&mut self.header.notes);
        Ok(begun)
    }

    fn play(&mut self, mover: Player, point: &str) -> Result<(), Error> {
        let begun = self.begin(Some(mover))?;
        let begun = self.begun.insert(begun);
        let start = || Branch { grid: begun.ends[0].clone(), place: Location::START, is_cut: false };
        let Branch { grid, place, is_cut } = self.branch.take().unwrap_or_else(start);
        (self.is_before_variation, self.moves) = (false, self.moves + 1);
        let number = |error: Error| error.at(format!("move {}", place.ply + 1));
        let cell = read_point(&begun.game.rules(), point).map_err(number);
        if self.moves > MOST_MOVES {
            return Err(Limit::Moves(MOST_MOVES).into());
        }
        let is_pass = cell.is_err() && PASSES.contains(&point) && self.is_past_main_line;
        if is_cut {
            begun.dropped.later_moves += 1;
        } else if is_pass {
            begun.dropped.passes += 1;
        }
        if is_cut || is_pass || (mover == Player::First && begun.ends_by_foul(&grid, place, cell.clone()?)) {
            // What was said of this move is not true of the one before.
            begun.dropped.comments += usize::from(!std::mem::take(&mut self.waiting).is_empty());
            self.branch = Some(Branch { grid, place, is_cut: true });
            return Ok(());
        }
        let (Foreign { game, save, ends: [_, end], .. }, word) = (begun, cell?.to_string());
        let cell = read_numbered_move(game, &grid, &word, place.ply + 1)?;
        if game.to_move(&grid) != mover {
            let [due, named] = [mover.other(), mover].map(|player| COLOURS[player.index()]);
            return Err(number(Error::file(format!("it is {due}'s turn, not {named}'s"))));
        }
        let branch = Branch { grid: game.play(&grid, cell), place: save.add_move(place, word), is_cut };
        if branch.place.is_on_main_line() {
            end.clone_from(&branch.grid);
        }
        self.branch = Some(branch);
        Ok(())
    }

    /// Any property but a move.
    fn take(&mut self, property: &Property<'a>, has_move: bool) -> Result<(), Error> {
        let Property { name, value, .. } = property;
        if self.branch.as_ref().is_some_and(|branch| branch.is_cut) {
            self.begun.iter_mut().for_each(|begun| begun.dropped.comments += usize::from(name == Annotation::COMMENT));
            return Ok(());
        } else if is_annotation(name) || (name == RULE && self.begun.is_none() && says_more_than_the_rule(value)) {
            self.waiting.add(name, &property.text());
        }
        let is_setup = SETUP.iter().any(|(setup, _)| setup == name);
        match &self.begun {
            _ if is_setup && (self.begun.is_some() || self.outer.len() > 1) => {
                Err(Error::file(format!("{name} changes the board during the game; only the start may be set up")))
            }
            None => self.header.take(property),
            _ if value.is_empty() => Ok(()),
            _ if RULES.contains(&name.as_str()) && self.header.get(name) != Some(value) => {
                Err(Error::file(format!("{property} must come before the first move")))
            }
            Some(Foreign { game, ends: [start, _], .. }) if name == "PL" && !has_move => {
                let due = game.to_move(self.branch.as_ref().map_or(start, |branch| &branch.grid));
                let refusal = || Error::file(format!("it is {}'s turn, but here is {property}", COLOURS[due.index()]));
                if read_player(value)? == due { Ok(()) } else { Err(refusal()) }
            }
            _ => Ok(()),
        }
    }

    fn annotate(&mut self) {
        if !self.waiting.is_empty() {
            let place = self.branch.as_ref().map_or(Location::START, |branch| branch.place);
            self.annotations.push(Annotated { at: place, annotation: std::mem::take(&mut self.waiting) });
        }
    }

    /// The properties of a node have no order, so its move comes last.
    fn end_node(&mut self, is_root: bool) -> Result<(), Error> {
        let (node, next) = (std::mem::take(&mut self.node), self.tokens.at);
        let has_move = node.iter().any(|property| mover(property).is_some());
        for property in node.iter().filter(|property| mover(property).is_none()) {
            self.tokens.at = property.at;
            self.take(property, has_move)?;
        }
        if is_root {
            self.annotate();
        }
        for (property, mover) in node.iter().filter_map(|property| Some((property, mover(property)?))) {
            self.tokens.at = property.at;
            self.play(mover, property.value)?;
        }
        if !self.is_before_variation {
            self.annotate();
        }
        self.tokens.at = next;
        Ok(())
    }

    pub fn read(&mut self) -> Result<Foreign, Error> {
        let (text, start) = (self.tokens.text, self.tokens.at);
        let (mut nodes, mut properties) = (0, 0);
        loop {
            let token = self.tokens.next()?;
            match token.ok_or_else(|| Error::file("the file is cut short: a closing bracket is missing"))? {
                Token::Property(property) => {
                    properties += usize::from(mover(&property).is_none() || !self.node.is_empty());
                    self.node.push(property);
                }
                Token::Node => {
                    self.end_node(nodes == 1)?;
                    nodes += 1;
                }
                Token::Open => {
                    self.end_node(nodes == 1)?;
                    self.is_before_variation = !self.outer.is_empty();
                    self.outer.push(self.branch.clone());
                }
                Token::Close => {
                    self.end_node(nodes == 1)?;
                    self.annotate();
                    self.branch = self.outer.pop().flatten();
                    self.is_past_main_line = true;
                }
            }
            if self.outer.len() > MOST_MOVES {
                return Err(Limit::Moves(MOST_MOVES).into());
            } else if properties > MOST_PROPERTIES {
                return Err(Limit::Properties(MOST_PROPERTIES).into());
            } else if self.outer.is_empty() {
                break;
            }
        }
        let (end, rest) = (self.tokens.at, &text[self.tokens.at + 1..]);
        if start_in(rest).is_some() || rest.lines().any(collection::begins_record) {
            return Err(collection::second_game());
        } else if rest.trim_start().starts_with([';', '(', ')']) {
            return Err(Error::file("more follows the bracket that ends the game"));
        }
        let mut foreign = self.begin(None)?;
        for annotated in self.annotations.drain(..) {
            foreign.save.annotate(annotated.at, annotated.annotation);
        }
        for (at, words) in [(start, &text[..start]), (end, rest)].into_iter().filter(|(_, words)| !words.is_empty()) {
            self.tokens.at = at;
            foreign.pass_over(words.lines())?;
        }
        Ok(foreign)
    }
}
