//! [`scenes!`](crate::scenes), and what it expands to. Only the macro is part of the API.

#![allow(missing_docs)]

pub use c64_graphics::part::Part;

use super::{Game, Next, State};
use crate::{Engine, driver};

/// Declares an enum with a variant for each type of state, which passes every call on.
///
/// ```
/// use c64_engine::{Engine, Game, Next, State, scenes};
///
/// struct Quiz;
/// struct Title;
///
/// scenes!(enum Scene for Quiz { Title });
///
/// impl Game for Quiz {
///     type Scene = Scene;
///     type Message = ();
/// }
///
/// impl State<Quiz> for Title {
///     fn frame(&mut self, _: &mut Quiz, engine: &mut Engine) -> Next<Quiz> {
///         if engine.input.confirmed() { Next::Quit } else { Next::Stay }
///     }
/// }
/// ```
///
/// After a semicolon come the states that stay out of memory until they are wanted, in groups
/// that are fetched together: `{ Play; part(Title), text_part(Rules, Credits) }`. A `text_part`
/// shows no picture, and so can run in the bitmap's memory. docs/parts.md has the rest.
#[macro_export]
macro_rules! scenes {
    (
        $(#[$attribute:meta])* $visibility:vis enum $name:ident for $game:ty {
            $($resident:ident),* $(,)?
            $(; $($kind:ident($first:ident $(, $other:ident)* $(,)?)),+ $(,)?)?
        }
    ) => {
        $(impl $crate::private::Home<$resident> for $name {})*
        $($($crate::scenes!(@$kind $name $first $($other)*);)+)?
        $crate::scenes!(
            @enum $(#[$attribute])* $visibility $name $game { $($resident)* $($($first $($other)*)+)? }
        );
    };

    (@part $($rest:tt)+) => { $crate::scenes!(@home "scene" $($rest)+); };
    (@text_part $($rest:tt)+) => { $crate::scenes!(@home "text" $($rest)+); };
    (@home $kind:literal $name:ident $($state:ident)+) => {
        const _: () = {
            #[cfg_attr(
                target_arch = "avr",
                unsafe(link_section = concat!(".part.", $kind, ".needed" $(, ".", stringify!($state))+))
            )]
            static PART: $crate::private::Part = $crate::private::Part::blank();

            $(impl $crate::private::Home<$state> for $name {
                #[inline(always)]
                fn part() -> Option<&'static $crate::private::Part> {
                    Some(&PART)
                }
            })+
        };
    };

    (@enum $(#[$attribute:meta])* $visibility:vis $name:ident $game:ty { $($state:ident)+ }) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($state($state),)+
        }

        $(impl ::core::convert::From<$state> for $name {
            fn from(state: $state) -> Self {
                Self::$state(state)
            }
        })+

        impl $crate::State<$game> for $name {
            fn enter(&mut self, game: &mut $game, engine: &mut $crate::Engine) {
                match self { $(Self::$state(state) => state.enter(game, engine),)+ }
            }

            fn exit(&mut self, game: &mut $game, engine: &mut $crate::Engine) {
                match self { $(Self::$state(state) => state.exit(game, engine),)+ }
            }

            fn draw_row(&mut self, row: u8, game: &mut $game, engine: &mut $crate::Engine) {
                match self { $(Self::$state(state) => $crate::State::<$game>::draw_row(state, row, game, engine),)+ }
            }

            fn opened(&mut self, game: &mut $game, engine: &mut $crate::Engine) {
                match self { $(Self::$state(state) => $crate::State::<$game>::opened(state, game, engine),)+ }
            }

            fn message(
                &mut self,
                message: <$game as $crate::Game>::Message,
                game: &mut $game,
                engine: &mut $crate::Engine,
            ) -> $crate::Next<$game> {
                match self { $(Self::$state(state) => state.message(message, game, engine),)+ }
            }

            fn draw_step(&mut self, step: u8, game: &mut $game, engine: &mut $crate::Engine) -> bool {
                match self { $(Self::$state(state) => $crate::State::<$game>::draw_step(state, step, game, engine),)+ }
            }

            fn frame(&mut self, game: &mut $game, engine: &mut $crate::Engine) -> $crate::Next<$game> {
                match self { $(Self::$state(state) => $crate::State::<$game>::frame(state, game, engine),)+ }
            }

            fn draw_row_at_home(&mut self, pass: $crate::private::Pass, row: u8, game: &mut $game, engine: &mut $crate::Engine) {
                match self { $(Self::$state(state) => pass.draw_row::<Self, _, _>(state, row, game, engine),)+ }
            }

            fn frame_at_home(&mut self, pass: $crate::private::Pass, game: &mut $game, engine: &mut $crate::Engine) -> $crate::Next<$game> {
                match self { $(Self::$state(state) => pass.frame::<Self, _, _>(state, game, engine),)+ }
            }

            fn home_part(&self) -> Option<&'static $crate::private::Part> {
                match self { $(Self::$state(_) => <Self as $crate::private::Home<$state>>::part(),)+ }
            }
        }
    };
}

/// Says which part has the code of the state `S`.
pub trait Home<S> {
    #[inline(always)]
    fn part() -> Option<&'static Part> {
        None
    }
}

/// The way into a part. Only the engine has one, so no other code can call a part that is not in.
/// Where other code calls a scene, the build gives it that scene's code too.
/// It carries the count for [`State::draw_step`].
pub struct Pass<'a>(pub(super) &'a mut u8);

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn step_or_frame<G: Game>(
        self,
        state: &mut (impl State<G> + ?Sized),
        game: &mut G,
        engine: &mut Engine,
    ) -> Next<G> {
        if !state.draw_step(*self.0, game, engine) {
            return state.frame(game, engine);
        }
        *self.0 = self.0.saturating_add(1);
        Next::Stay
    }

    #[inline(always)]
    pub fn draw_row<H: Home<S>, S: State<G>, G: Game>(
        self,
        state: &mut S,
        row: u8,
        game: &mut G,
        engine: &mut Engine,
    ) {
        match H::part() {
            None => state.draw_row(row, game, engine),
            Some(_) => part_draw_row::<H, S, G>(state, row, game, engine),
        }
    }

    #[inline(always)]
    pub fn frame<H: Home<S>, S: State<G>, G: Game>(
        self,
        state: &mut S,
        game: &mut G,
        engine: &mut Engine,
    ) -> Next<G> {
        match H::part() {
            None => self.step_or_frame(state, game, engine),
            Some(_) => part_frame::<H, S, G>(self, state, game, engine),
        }
    }
}

// These two are the ways into a part, so they must stay functions.
#[inline(never)]
fn part_draw_row<H: Home<S>, S: State<G>, G: Game>(
    state: &mut S,
    row: u8,
    game: &mut G,
    engine: &mut Engine,
) {
    mark_entrance::<H, S>();
    state.draw_row(row, game, engine);
}

#[inline(never)]
fn part_frame<H: Home<S>, S: State<G>, G: Game>(
    pass: Pass,
    state: &mut S,
    game: &mut G,
    engine: &mut Engine,
) -> Next<G> {
    mark_entrance::<H, S>();
    pass.step_or_frame(state, game, engine)
}

#[inline(always)]
fn mark_entrance<H: Home<S>, S>() {
    if let Some(part) = H::part() {
        driver::parts::mark_entrance(part);
    }
}
