//! The words that change what is asked about a position: its turn, its rules, and how it is written.

use std::sync::LazyLock;

use crate::prose::Table;
use crate::prose::turn::{self, When};

/// Beside one of these a phrase may mean its opposite.
pub(in crate::prose) const DENIALS: [&str; 9] =
    ["not", "no", "non", "never", "isn", "false", "without", "if", "unless"];

const TURNS: &[(When, &str)] = &[
    (
        When::Now,
        "_ turn|next|up, _ to move|play|go|win|act, _ s move|go, _ move|moves|plays|goes next, _ to move next, \
         _ your turn|move, _ turn to move|play, _ on|has move, _ enter|choose|select|pick, _ make your move, \
         _ moves|plays and wins, waiting for _, can _ win|force, _ thinking, \
         turn|next|current|curr|cur|active|mark|mover _, turn of|for _, turn # _, to|on move|play _, next turn|move|up _, \
         next to move|play _, current turn _, your turn|move _, best move for _, find|what best move for _, \
         what|where should _ play|go|move|do",
    ),
    (
        When::First,
        "_ starts|started|begins|began|first, first|starting _, first move _, _ to start, _ to move first, \
         _ moves|moved|plays|played|goes|went first",
    ),
    (When::Last, "_ just moved|played, _ has just moved, _ moved|played last, last _, last move _, last move by _"),
];

/// Where words speak of the turn, though they plainly name no side.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::prose) enum Cue {
    Anywhere,
    Alone,
    /// They only seem to.
    Nowhere,
}

const TURN_CUES: &[(Cue, &str)] = &[
    (
        Cue::Anywhere,
        "turn|mover|starts|starter|begins|xturn|oturn|xnext, maximizing|maximising|ismax|max false, now _, \
         to|s|your move|play, is next, \
         next|current|active|first|starting player, moves|goes|plays|went|moved first|second|next",
    ),
    (Cue::Nowhere, "turn in|number|count"),
    (Cue::Alone, "player|mark|side|move|color|colour _, player|mark|side|color|colour #"),
];
pub(in crate::prose) const TURN_FILLERS: &[&str] = &[
    "it", "is", "s", "now", "the", "player", "p", "side", "whose", "will", "please", "let", "var", "const", "char",
    "int", "string", "self",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::prose) enum Rule {
    /// A word on the play, or on something else. A count right after it states no rule.
    Remark,
    /// It is Nim, by any rule.
    Piles,
    Misere,
    NormalPlay,
    /// The last move, of which `Loses` or `Wins` then speaks.
    Last,
    /// Misère, though it has a denial in it.
    AvoidLast,
    /// Having no move.
    Stuck,
    Loses,
    Wins,
    /// The last number is the most that a turn takes.
    Take,
    TakeAny,
    Size,
    /// The last number is the length of a side.
    Side,
    Line,
    /// The line in a grid, and the most that is taken in Nim.
    K,
    Renju,
    /// What Renju forbids.
    Fouls,
    Exact,
    Freestyle,
    OtherGame,
    FromZero,
    /// Beside a 0 it may count from that.
    Column,
    FromOne,
    /// Words of the programs that count their columns from 0.
    Actions,
    /// A grid that is not top row first.
    Orientation,
    /// Names for the cells or the columns that are not plytree's.
    OtherNames,
}

const RULES: &[(Rule, &str)] = &[
    (Rule::Misere, "misere|misère|misére|marienbad|poison, mise re"),
    (
        Rule::Remark,
        "answer|best|expected|solution|winning|visited|makes|blocks|threatens, best move, take|remove # pile|heap|row #, \
         take|remove # stones|stone pile|heap|row #, max # points|marks, renju net|com|org, exact moves, flipped classroom",
    ),
    (Rule::Piles, "pile|piles|heap|heaps"),
    (Rule::NormalPlay, "normal play"),
    (Rule::Last, "last|final"),
    (Rule::AvoidLast, "t|not|never take|pick last"),
    (Rule::Stuck, "cannot|unable, can t"),
    (Rule::Loses, "lose|loses|loser|losing|avoid"),
    (Rule::Wins, "win|wins|winner"),
    (
        Rule::Take,
        "take|takes|taking|remove|removes|pick|picks|subtract|subtraction|max|maximum|most|limit #, \
         take|takes|taking|remove|removes|pick|picks|subtract|subtraction # #, \
         take|takes|taking|remove|removes|pick|picks|subtract|subtraction # # #, \
         take|takes|taking|remove|removes|pick|picks|subtract|subtraction # # # #, allowed # #, allowed # # #, max move|per #, max per turn #",
    ),
    (Rule::TakeAny, "take|takes|remove|pick any, take|takes|remove|pick 1|one more"),
    (Rule::Size, "# x|×|by #, size|boardsize # x|×|by #"),
    (Rule::Side, "size|boardsize|rows|columns|cols|width|height #, # rows|columns|wide|high|tall, game type # #"),
    (Rule::Line, "# in a row|line, # to win, inarow|connect #, win length #"),
    (Rule::K, "k #"),
    (Rule::Renju, "renju|rif|yamaguchi|soosyrv|taraguchi"),
    (Rule::Fouls, "no double three|threes|four|fours, forbidden points|moves"),
    (Rule::Exact, "exact|exactly|overline|overlines, standard rule|rules|gomoku, rule|rules standard"),
    (Rule::Freestyle, "freestyle, free style, or more"),
    (
        Rule::OtherGame,
        "caro|pente|omok|popout|notakto|ultimate|othello|reversi|torus|toroidal|cylinder|wraparound|wythoff|fibonacci|kayles, \
         moore, split a heap|pile, piles in binary, pop out, # in a row|line loses|lose, take|remove half, no diagonal|diagonals, diagonals do|don, \
         reverse|inverse|anti|wild tic|tictactoe|nim|gomoku|connect",
    ),
    (
        Rule::FromZero,
        "columns|cols|column|col|piles|heaps 0 #, indices|indexes, players 0 1, actions in range, 0|zero based|indexed|index, from|start|starts|starting 0|zero",
    ),
    (Rule::Column, "column|columns|col|cols|leftmost"),
    (Rule::FromOne, "columns|cols|column|col 1 #, 1|one based|indexed, counted|numbered|count from 1|one"),
    (Rule::Actions, "action|actions|history"),
    (
        Rule::Orientation,
        "flip|flipped|fliplr|flipud|transpose|transposed|mirror|mirrored|rot|rotate|rotated|reverse|reversed, \
         upside down, bottom row first, bottom up|top, column major, by column|columns, \
         first row bottom, row 0 bottom",
    ),
    (
        Rule::OtherNames,
        "a 1 top, row 1 top, rows top, origin top, top bottom, count|counted|counts top|right, right left, letter i, skip|skips|skipping i, go coordinates",
    ),
];
/// Signs or names for the sides that are not plytree's.
const OTHER_SIDES: &str = "1|0|red|r o|nought|noughts, o|nought|noughts 1|0|red|r, \
    2|-1|0|yellow|y|white|blue x|cross|crosses, x|cross|crosses 2|-1|0|yellow|y|white|blue";
const LEGEND_FILLERS: &[&str] =
    &["is", "are", "for", "as", "by", "means", "stands", "stored", "represents", "represented", "denotes", "player"];
const RULE_FILLERS: &[&str] = &[
    "is", "are", "the", "of", "or", "to", "and", "up", "at", "most", "from", "between", "only", "either", "player",
    "numbered",
];

pub(in crate::prose) static OF_TURNS: LazyLock<Table<When>> =
    LazyLock::new(|| Table::new(TURNS, TURN_FILLERS, |word| turn::name(word).is_some()));
pub(in crate::prose) static OF_TURN_CUES: LazyLock<Table<Cue>> =
    LazyLock::new(|| Table::new(TURN_CUES, TURN_FILLERS, |word| turn::name(word).is_some()));
pub(in crate::prose) static OF_RULES: LazyLock<Table<Rule>> =
    LazyLock::new(|| Table::new(RULES, RULE_FILLERS, |_| false));
pub(in crate::prose) static OF_OTHER_SIDES: LazyLock<Table<()>> =
    LazyLock::new(|| Table::new(&[((), OTHER_SIDES)], LEGEND_FILLERS, |_| false));
