// 뱀: 덱과 집합
use std::collections::{HashMap, HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || match words.next().unwrap() {
        "D" => 1,
        "L" => -1,
        number => number.parse::<i32>().unwrap(),
    };
    let n = next();
    let mut apples: HashSet<_> = (0..next()).map(|_| (next(), next())).collect();
    let turns: HashMap<_, _> = (0..next()).map(|_| (next(), next())).collect();
    let (mut head, mut way) = ((1, 1), (0, 1));
    let mut body = VecDeque::from([head]);
    for second in 1.. {
        head = (head.0 + way.0, head.1 + way.1);
        if head.0.min(head.1) < 1 || head.0.max(head.1) > n || body.contains(&head) {
            return println!("{second}");
        }
        body.push_back(head);
        if !apples.remove(&head) {
            body.pop_front();
        }
        if let Some(side) = turns.get(&second) {
            way = (way.1 * side, -way.0 * side);
        }
    }
}
