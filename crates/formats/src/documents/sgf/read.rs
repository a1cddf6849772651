//! Follows an SGF game's tokens into a save.

use plytree_core::{Damage, Error, Game, Limit, Options, Player};

use super::header::{Header, RULES, SETUP, read_player};
use super::properties::{COLOURS, RULE, is_annotation, says_more_than_the_rule};
use super::recording::{Branch, Played, Recording, StateOf};
use super::tokens::{Property, Token, Tokens};
use crate::documents::collection::{begins_record, sgf_move_in, sgf_start_in};
use crate::record::{Annotated, Annotation, Location, MOST_MOVES};

const MOST_PROPERTIES: usize = 1_000_000;

fn mover(property: &Property) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| COLOURS[player.index()] == property.name)
}

pub(super) struct Reader<'a, R: Recording> {
    pub tokens: Tokens<'a>,
    flags: &'a Options,
    header: Header<'a>,
    /// What there is from the first move on.
    begun: Option<R>,
    /// Where the game stands. `None` is its start.
    branch: Option<Branch<StateOf<R>>>,
    /// The same for each open bracket.
    outer: Vec<Option<Branch<StateOf<R>>>>,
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

impl<'a, R: Recording> Reader<'a, R> {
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
    fn begin(&mut self, mover: Option<Player>) -> Result<R, Error> {
        if let Some(begun) = self.begun.take() {
            return Ok(begun);
        }
        R::begin(&mut self.header, self.flags, mover, &mut self.tokens.at)
    }

    fn play(&mut self, mover: Player, point: &str) -> Result<(), Error> {
        let begun = self.begin(Some(mover))?;
        let begun = self.begun.insert(begun);
        let start = || Branch { state: begun.start().clone(), location: Location::START, is_cut: false };
        let branch = self.branch.take().unwrap_or_else(start);
        self.is_before_variation = false;
        self.moves += 1;
        if self.moves > MOST_MOVES {
            return Err(Limit::Moves(MOST_MOVES).into());
        }
        let branch = begun.play(branch, Played { mover, point, is_past_main_line: self.is_past_main_line })?;
        // What was said of a move that is passed over is not true of the one before.
        if branch.is_cut && !std::mem::take(&mut self.waiting).is_empty() {
            begun.drop_comment();
        }
        self.branch = Some(branch);
        Ok(())
    }

    /// Any property but a move.
    fn take(&mut self, property: &Property<'a>, has_move: bool) -> Result<(), Error> {
        let Property { name, value, .. } = property;
        let is_first_rule = name == RULE && self.begun.is_none() && self.header.get(RULE).is_none();
        if self.branch.as_ref().is_some_and(|branch| branch.is_cut) {
            if let Some(begun) = &mut self.begun
                && name == Annotation::COMMENT
            {
                begun.drop_comment();
            }
            return Ok(());
        } else if is_annotation(name) || (is_first_rule && says_more_than_the_rule(&property.simple_text())) {
            self.waiting.add(name, &property.text());
        }
        if ["X", "O"].contains(&name.as_str()) && value.matches(char::is_alphanumeric).count() == 2 {
            return Err(Error::file(format!("{property} is no move in SGF, where X is B and O is W")));
        }
        let is_setup = SETUP.contains(&name.as_str());
        match &self.begun {
            _ if is_setup && (self.begun.is_some() || self.outer.len() > 1) => {
                Err(Error::file(format!("{name} changes the board during the game; only the start may be set up")))
            }
            None => self.header.take(property),
            _ if value.is_empty() => Ok(()),
            _ if RULES.contains(&name.as_str()) && self.header.get(name) != Some(value) => {
                Err(Error::file(format!("{property} must come before the first move")))
            }
            Some(begun) if name == "PL" && !has_move => {
                let due = begun.rules().to_move(self.branch.as_ref().map_or(begun.start(), |branch| &branch.state));
                let refusal = || Error::file(format!("it is {}'s turn, but here is {property}", COLOURS[due.index()]));
                if read_player(value)? == due { Ok(()) } else { Err(refusal()) }
            }
            _ => Ok(()),
        }
    }

    fn annotate(&mut self) {
        if !self.waiting.is_empty() {
            let at = self.branch.as_ref().map_or(Location::START, |branch| branch.location);
            self.annotations.push(Annotated { at, annotation: std::mem::take(&mut self.waiting) });
        }
    }

    /// The properties of a node have no order, so its move comes last.
    fn end_node(&mut self, is_root: bool) -> Result<(), Error> {
        let node = std::mem::take(&mut self.node);
        let next = self.tokens.at;
        let has_move = node.iter().any(|property| mover(property).is_some());
        for property in node.iter().filter(|property| mover(property).is_none()) {
            self.tokens.at = property.at;
            self.take(property, has_move)?;
        }
        if is_root {
            self.annotate();
        }
        for property in &node {
            let Some(mover) = mover(property) else { continue };
            self.tokens.at = property.at;
            self.play(mover, property.value)?;
        }
        if !self.is_before_variation {
            self.annotate();
        }
        self.tokens.at = next;
        Ok(())
    }

    pub fn read(&mut self) -> Result<R, Error> {
        let text = self.tokens.text;
        let start = self.tokens.at;
        let mut nodes = 0;
        let mut properties = 0;
        loop {
            let token = self.tokens.next()?;
            match token.ok_or_else(|| Error::file("the file is cut short: a closing bracket is missing"))? {
                Token::Property(property) => {
                    properties += usize::from(mover(&property).is_none() || !self.node.is_empty());
                    self.node.push(property);
                }
                Token::Semicolon => {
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
        let end = self.tokens.at;
        let rest = &text[end + 1..];
        if sgf_start_in(rest).is_some() || rest.lines().any(begins_record) {
            return Err(Damage::SecondGame.into());
        } else if rest.trim_start().starts_with([';', '(', ')']) {
            return Err(Error::file("more follows the bracket that ends the game"));
        }
        if let Some(at) = sgf_move_in(&text[..start]).or_else(|| Some(end + 1 + sgf_move_in(rest)?)) {
            self.tokens.at = at;
            return Err(Error::file("this move is outside the brackets of the game"));
        }
        let mut foreign = self.begin(None)?;
        for annotated in self.annotations.drain(..) {
            foreign.save().annotate(annotated.at, annotated.annotation);
        }
        self.tokens.at = start;
        foreign.pass_over(&text[..start])?;
        self.tokens.at = end;
        foreign.pass_over(rest)?;
        Ok(foreign)
    }
}
