use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::strings::decoded;
use super::{EntityId, File, Value};
use crate::testing::seeded;

#[test]
fn every_escape_is_undone() {
    let cases = [
        (r"K\X\FCche", "Küche"),
        (r"K\S\|che \S\'", "Küche §"),
        (r"\PE\\S\:\S\c\S\e", "Кух"),
        (r"\X2\68075730D83DDE00\X0\!", "标地😀!"),
        (r"\X4\0001F600\X0\", "😀"),
        (r"it''s a\\b", r"it's a\b"),
        ("wrap\r\nped", "wrapped"),
        (r"C:\X\é\X2\12\X0\ \S\", r"C:\X\é\X2\12\X0\ \S\"),
    ];
    for (body, text) in cases {
        assert_eq!(decoded(body), text);
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Tree {
    Text(String),
    Number(f64),
    List(Vec<Tree>),
}

impl Tree {
    fn written(&self, blank: &str) -> String {
        match self {
            Self::Text(text) => format!("'{}'", text.replace('\'', "''").replace('\\', r"\\")),
            Self::Number(number) => format!("{number:E}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.written(blank)).collect();
                format!("({blank}{}{blank})", items.join(&format!("{blank},{blank}")))
            }
        }
    }

    fn of(value: Value<'_>) -> Self {
        match (value.string(), value.number()) {
            (Some(text), _) => Self::Text(text),
            (None, Ok(number)) => Self::Number(number),
            _ => Self::List(value.list().unwrap().into_iter().map(Self::of).collect()),
        }
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![
        r"[aé'(),;=#/*\\]{1,8}".prop_map(Tree::Text),
        (-1e9..1e9).prop_map(Tree::Number)
    ];
    leaf.prop_recursive(3, 20, 4, |inner| vec(inner, 0..4).prop_map(Tree::List))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_is_read_whatever_lies_between(
        trees in vec(trees(), 1..5),
        blank in select(&["", " ", "\r\n\t", "/* it's (a); #1= */", " /**/ /*/*/"][..]),
    ) {
        let entities = trees.iter().enumerate().rev().map(|(id, tree)| {
            format!("{blank}#{id}{blank}={blank}IfcThing{blank}({}){blank};", tree.written(blank))
        });
        let text = format!("{blank}ISO-10303-21;DATA;{}ENDSEC;END-ISO-10303-21;", entities.collect::<Vec<_>>().concat());
        let mut kinds = Vec::new();
        let file = File::new(&text, |_, kind| kinds.push(kind.to_owned())).unwrap();
        prop_assert_eq!(kinds, vec!["IFCTHING"; trees.len()]);
        for (id, tree) in (0..).map(EntityId).zip(trees) {
            prop_assert_eq!(Tree::of(file.entity(id).unwrap().unwrap().get(0)), tree);
        }
    }
}
