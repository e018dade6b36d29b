//! Lists a position's moves, each with the number of lines below it. It needs no crate.
//!
//!     rustc -O --edition 2021 moves.rs -L "$(checkers config --lib-dir)"
//!     ./moves american B:W21-32:B1-12 7

use std::ffi::{c_char, c_int, c_void, CStr, CString};
use std::{env, process, ptr};

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Bits {
    low: u64,
    high: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Position {
    pieces: [Bits; 2],
    kings: Bits,
    turn: u32,
    streak_bit: [u8; 2],
    streak_length: [u8; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Move {
    captured: Bits,
    from_bit: u8,
    to_bit: u8,
    jumps: u8,
    crowns: u8,
    route: u32,
}

type Variant = *const c_void;
const MAX_TEXT: usize = 512;
const MAX_MOVES: usize = 1024;

#[cfg_attr(target_env = "msvc", link(name = "checkers_static", kind = "static"))]
#[cfg_attr(not(target_env = "msvc"), link(name = "checkers", kind = "static"))]
extern "C" {
    fn checkers_error_text(code: c_int) -> *const c_char;
    fn checkers_find_variant(name: *const c_char, found: *mut Variant, message: *mut c_char, room: usize) -> c_int;
    fn checkers_read_fen(v: Variant, fen: *const c_char, p: *mut Position, message: *mut c_char, room: usize) -> c_int;
    fn checkers_generate(v: Variant, p: *const Position, moves: *mut Move, room: c_int) -> c_int;
    fn checkers_apply(v: Variant, p: *const Position, m: *const Move, next: *mut Position);
    fn checkers_move_text(v: Variant, p: *const Position, m: *const Move, text: *mut c_char, room: usize) -> c_int;
    fn checkers_perft(v: Variant, p: *const Position, depth: c_int, nodes: *mut u64) -> c_int;
}

unsafe fn string(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

fn checked(result: c_int) -> Result<usize, String> {
    usize::try_from(result).map_err(|_| unsafe { string(checkers_error_text(result)) })
}

fn divide(name: &CStr, fen: &CStr, depth: c_int) -> Result<(), String> {
    let mut buffer = [0 as c_char; MAX_TEXT];
    let text = buffer.as_mut_ptr();
    let mut variant = ptr::null();
    let mut position = Position::default();
    let mut moves = vec![Move::default(); MAX_MOVES];
    unsafe {
        if checkers_find_variant(name.as_ptr(), &mut variant, text, MAX_TEXT) < 0
            || checkers_read_fen(variant, fen.as_ptr(), &mut position, text, MAX_TEXT) < 0
        {
            return Err(string(text));
        }
        let count = checked(checkers_generate(variant, &position, moves.as_mut_ptr(), MAX_MOVES as c_int))?;
        for each in &moves[..count] {
            let (mut child, mut nodes) = (position, 0);
            checkers_apply(variant, &position, each, &mut child);
            checked(checkers_perft(variant, &child, depth.saturating_sub(1), &mut nodes))?;
            checked(checkers_move_text(variant, &position, each, text, MAX_TEXT))?;
            println!("{} {nodes}", string(text));
        }
    }
    Ok(())
}

fn run() -> Result<(), String> {
    let usage = || "give a variant, a FEN and a depth".to_string();
    let [name, fen, depth]: [String; 3] = env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| usage())?;
    let terminated = |text: String| CString::new(text).map_err(|_| usage());
    divide(&terminated(name)?, &terminated(fen)?, depth.parse().map_err(|_| usage())?)
}

fn main() {
    if let Err(message) = run() {
        eprintln!("moves: {message}");
        process::exit(2);
    }
}
