//! What counts as right, close and wrong.

use capitals::Verdict::{self, Close, Right, Wrong};
use capitals::{State, judge};

/// Each line is a state, a colon, and answers between commas.
fn check(expected: Verdict, lines: &str) {
    for (name, answers) in lines.trim().lines().map(|it| it.split_once(':').unwrap()) {
        for answer in answers.split(',') {
            let verdict = judge(State::named(name).unwrap(), answer);
            assert_eq!(verdict, expected, "{answer:?} for {}", name.trim());
        }
    }
}

#[test]
fn every_capital_is_right_in_any_case_and_spacing() {
    for state in State::all() {
        let capital = state.capital();
        let spaced = format!(
            "{0}{1}{0}\r\n",
            " ".repeat(300),
            capital.replace(' ', " \t ")
        );
        for answer in [
            capital,
            &capital.to_uppercase(),
            &capital.to_lowercase(),
            &spaced,
        ] {
            assert_eq!(judge(state, answer), Right, "{answer:?}");
        }
    }
}

#[test]
fn saint_paul_may_be_shortened() {
    check(
        Right,
        "Minnesota: Saint Paul, St. Paul, St Paul, ST.   PAUL, st.paul",
    );
    check(
        Close,
        "Minnesota: St. Pual, St Pauls, Stpaul, Siant Paul, Sant Paul, Saint. Paul",
    );
    check(
        Wrong,
        "Minnesota: Paul, Saint, St., St. Louis, St. Cloud, Minneapolis",
    );
}

#[test]
fn another_states_capital_is_always_wrong() {
    for state in State::all() {
        for other in State::all().filter(|&other| other != state) {
            let answer = format!(" {} ", other.capital().to_uppercase());
            assert_eq!(
                judge(state, &answer),
                Wrong,
                "{answer} for {}",
                state.name()
            );
        }
    }
}

#[test]
fn any_one_slip_is_close() {
    for state in State::all() {
        let capital = state.capital().to_lowercase().into_bytes();
        for place in 0..capital.len() {
            let mut slips = [(); 4].map(|()| capital.clone());
            slips[0].remove(place);
            slips[1].insert(place, b'q');
            slips[2][place] = b'q';
            slips[3].swap(place, place.saturating_sub(1));
            for slip in slips.iter().filter(|&slip| *slip != capital) {
                let slip = str::from_utf8(slip).unwrap();
                assert_eq!(judge(state, slip), Close, "{slip}");
            }
        }
    }
}

#[test]
fn likely_misspellings_are_close() {
    check(
        Close,
        "Arizona: Pheonix, Phenix, Pheonex
         Arkansas: Littlerock, Litle Rock
         California: Sacremento, Sacramanto, Sacrimeto
         Florida: Tallahasee, Talahassee, Talahasee, Tallahassie, Tallahassy
         Hawaii: Honalulu, Honolula, Hononlulu
         Idaho: Boisie, Bosie, Boyse
         Indiana: Indianopolis, Indianapolous, Indinapolis, Indiannappollis
         Iowa: Des Moins, Desmoines, De Moine, Des Monies
         Kentucky: Frankfurt, Frankford
         Louisiana: Baton Rogue, Batton Rouge, Baton Ruge
         Maryland: Anapolis, Annapolus, Anappolis
         Missouri: Jeferson City, Jeffersen Citty
         Nebraska: Lincon, Linclon, Licoln
         New Mexico: Sante Fe, Santa Fay, Santafe, Santa Fé
         North Carolina: Raliegh, Raleig, Ralegh
         North Dakota: Bismark, Bizmark
         Pennsylvania: Harrisburgh, Harisburg, Harrisberg
         South Carolina: Colombia
         Vermont: Montpellier, Montpeiler, Montpilier
         Wyoming: Cheyanne, Cheyene, Chyenne",
    );
}

#[test]
fn a_longer_name_allows_more() {
    check(
        Close,
        "Colorado: Denvxr\nMichigan: Lxnsxng\nUtah: Sxlt Lxke Cxty",
    );
    check(
        Wrong,
        "Colorado: Dxnvxr\nMichigan: Lxnsxnx\nUtah: Sxlt Lxke Cxtx",
    );
}

#[test]
fn other_places_and_parts_of_names_are_wrong() {
    check(
        Wrong,
        "Texas: Houston, Dallas, Texas
         Massachusetts: Houston
         Maine: Atlanta, Portland
         West Virginia: Charlotte
         Nevada: Kansas City, Carson, Las Vegas
         Indiana: Minneapolis, Indiana
         Maryland: Minneapolis, Baltimore
         Oklahoma: Oklahoma
         Mississippi: Jacksonville
         Tennessee: Knoxville
         Pennsylvania: Pittsburgh
         Illinois: Spring, Chicago",
    );
}

#[test]
fn nothing_and_nonsense_are_wrong() {
    for state in State::all() {
        let endless = state.capital().repeat(1000);
        for answer in ["", "   ", "?", "12345", "東京", "\0", &endless] {
            assert_eq!(judge(state, answer), Wrong);
        }
    }
}

#[test]
fn only_the_fifty_states_have_names() {
    assert_eq!(State::named("  new   YORK ").unwrap().capital(), "Albany");
    for name in ["District of Columbia", "Puerto Rico", "New", ""] {
        assert_eq!(State::named(name), None);
    }
}
