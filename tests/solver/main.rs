//! A solution of the judge's problem, with whichever fault its argument names.
//! The tests of `fewdoors stress` build it with `rustc`.

use std::collections::VecDeque;
use std::io::Read;

const SIZE: usize = 201;
const WALL: u32 = 2;

/// For each cell, the price of its lower side and of its left side.
type Sides = Vec<[[u32; 2]; SIZE + 1]>;

fn main() {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| match &*fault {
        "float" => word.parse::<f32>().unwrap() as i64,
        _ => word.parse::<f64>().unwrap() as i64,
    });
    let mut next = || usize::try_from(numbers.next()?).ok();
    let mut sides: Sides = vec![[[0; 2]; SIZE + 1]; SIZE + 1];
    while let (Some(walls), Some(doors)) = (next(), next()) {
        if fault != "leftovers" {
            sides.fill([[0; 2]; SIZE + 1]);
        }
        assert!(fault != "small-array" || doors <= 50_000, "too many doors");
        let mut reach = 1;
        for index in 0..walls + doors {
            let [x, y, up] = [(); 3].map(|()| next().unwrap());
            let (length, price) = if index < walls { (next().unwrap(), WALL) } else { (1, 1) };
            for step in 0..length {
                sides[x + step * (1 - up)][y + step * up][up] = price;
            }
            reach = reach.max(x + length * (1 - up)).max(y + length * up);
        }
        let [x, y] = [(); 2].map(|()| next().unwrap());
        let target = match &*fault {
            "swapped" => (y.min(reach), x.min(reach)),
            "far-target" => (x, y),
            _ => (x.min(reach), y.min(reach)),
        };
        let answer = search(&sides, reach.max(target.0).max(target.1).min(SIZE), target, &fault);
        while fault == "hangs" && answer == Some(3) {
            std::thread::park();
        }
        println!("{}", answer.map_or(-1, i64::from));
    }
}

/// From the target to (0, 0), among the cells up to `reach`.
fn search(sides: &Sides, reach: usize, target: (usize, usize), fault: &str) -> Option<u32> {
    let mut labels = vec![vec![u32::MAX; reach + 1]; reach + 1];
    labels[target.0][target.1] = 0;
    let mut pending = VecDeque::from([target]);
    while let Some((x, y)) = pending.pop_front() {
        let steps = [
            (x > 0).then(|| (x - 1, y, sides[x][y][1])),
            (y > 0).then(|| (x, y - 1, sides[x][y][0])),
            (x < reach).then(|| (x + 1, y, sides[x + 1][y][1])),
            (y < reach).then(|| (x, y + 1, sides[x][y + 1][0])),
        ];
        for (to_x, to_y, price) in steps.into_iter().flatten().filter(|step| step.2 != WALL) {
            let (known, offered) = (labels[to_x][to_y], labels[x][y] + price);
            if offered >= known || (matches!(fault, "bfs" | "marks-early") && known != u32::MAX) {
                continue;
            }
            labels[to_x][to_y] = offered;
            if fault == "revisits" || (price == 0 && fault != "bfs") {
                pending.push_front((to_x, to_y));
            } else {
                pending.push_back((to_x, to_y));
            }
        }
    }
    Some(labels[0][0]).filter(|&doors| doors != u32::MAX)
}
