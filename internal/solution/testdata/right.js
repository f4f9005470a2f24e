// 뱀: 칸을 문자열로 나타낸다
const lines = require("fs").readFileSync("./dev/stdin").toString().trim().split("\n");
const n = Number(lines[0]), k = Number(lines[1]);
const apples = new Set(lines.slice(2, 2 + k));
const turns = new Map(lines.slice(3 + k).map((line) => line.split(" ")));
const body = ["1 1"];
let [r, c, dr, dc, second] = [1, 1, 0, 1, 0];
for (;;) {
  [r, c, second] = [r + dr, c + dc, second + 1];
  const head = `${r} ${c}`, turn = turns.get(String(second));
  if (Math.min(r, c) < 1 || Math.max(r, c) > n || body.includes(head)) break;
  body.push(head);
  if (!apples.delete(head)) body.shift();
  if (turn) [dr, dc] = turn === "D" ? [dc, -dr] : [-dc, dr];
}
console.log(second);
