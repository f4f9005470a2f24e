// The usual C++ answer (a walled int grid and a std::deque), with a stopwatch.
//
//	g++ -O2 -o snake snake.cpp
//	snakelab gen | ./snake BenchmarkRun/case=mine/n=100/engine=cpp 10000
//
// It reads games within the problem's limits from standard input, plays as many
// as it is asked to by cycling through them, and prints a result in Go's
// benchmark format, followed by the answers that the timed games gave.
//
// With --batch it is the whole answer, as a fast submission would write it: it reads
// games with unsynchronised cin, trusts them, and prints an answer a line.
//
// With --serve it takes its turn among the Go engines. It reads a number of games and
// those games. Then, for each "FIRST COUNT", it plays COUNT games from game FIRST on,
// and prints the nanoseconds that they took and the sum of their answers.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <iostream>
#include <new>
#include <utility>
#include <vector>

constexpr int maxN = 100;

struct Game {
  int n;
  std::vector<std::pair<int, int>> apples;
  std::vector<std::pair<int, char>> turns;
};

enum { Empty, Apple, Wall, Snake };
static int board[maxN + 2][maxN + 2];

static int play(const Game& game) {
  static const int dRow[] = {0, 1, 0, -1}, dCol[] = {1, 0, -1, 0};
  const int n = game.n;
  std::memset(board, 0, (n + 2) * sizeof board[0]);
  for (int i = 0; i <= n + 1; i++) {
    board[0][i] = board[n + 1][i] = board[i][0] = board[i][n + 1] = Wall;
  }
  for (const auto& apple : game.apples) board[apple.first][apple.second] = Apple;

  int row = 1, col = 1, heading = 0;
  std::deque<std::pair<int, int>> body;
  body.emplace_back(row, col);
  board[row][col] = Snake;
  auto turn = game.turns.begin();
  const auto lastTurn = game.turns.end();

  for (int second = 1;; second++) {
    row += dRow[heading];
    col += dCol[heading];
    if (board[row][col] >= Wall) return second;
    if (board[row][col] != Apple) {
      board[body.front().first][body.front().second] = Empty;
      body.pop_front();
    }
    board[row][col] = Snake;
    body.emplace_back(row, col);
    if (turn != lastTurn && turn->first == second) {
      heading = (heading + (turn->second == 'D' ? 1 : 3)) % 4;
      ++turn;
    }
  }
}

// The allocator is the standard one with two counters, for B/op and allocs/op.
static long long allocations, allocatedBytes;

void* operator new(std::size_t size) {
  allocations++;
  allocatedBytes += size;
  if (void* p = std::malloc(size)) return p;
  throw std::bad_alloc();
}
void operator delete(void* p) noexcept { std::free(p); }
void operator delete(void* p, std::size_t) noexcept { std::free(p); }

[[noreturn]] static void fail(const char* why) {
  std::fprintf(stderr, "snake: %s\n", why);
  std::exit(1);
}

static int readInt(int least, int most) {
  int value;
  if (std::scanf("%d", &value) != 1 || value < least || value > most) {
    fail("a number is missing, or outside the problem's limits");
  }
  return value;
}

static Game readGame() {
  Game game;
  game.n = readInt(2, maxN);
  game.apples.resize(readInt(0, 100));
  for (auto& apple : game.apples) {
    apple.first = readInt(1, game.n);
    apple.second = readInt(1, game.n);
  }
  game.turns.resize(readInt(1, 100));
  for (auto& turn : game.turns) {
    turn.first = readInt(1, 10000);
    if (std::scanf(" %c", &turn.second) != 1 || (turn.second != 'L' && turn.second != 'D')) {
      fail("a turn needs L or D");
    }
  }
  return game;
}

static bool moreInput() {
  char next;
  return std::scanf(" %c", &next) == 1 && std::ungetc(next, stdin) != EOF;
}

static int batch() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Game game;
  for (std::size_t count; std::cin >> game.n >> count;) {
    game.apples.resize(count);
    for (auto& apple : game.apples) std::cin >> apple.first >> apple.second;
    std::cin >> count;
    game.turns.resize(count);
    for (auto& turn : game.turns) std::cin >> turn.first >> turn.second;
    std::cout << play(game) << '\n';
  }
  return 0;
}

static int serve() {
  std::vector<Game> games(readInt(1, 1000000));
  for (Game& game : games) game = readGame();
  for (std::size_t next, count; std::scanf("%zu %zu", &next, &count) == 2;) {
    if (next >= games.size()) fail("there is no such game");
    long long sum = 0;
    const auto began = std::chrono::steady_clock::now();
    while (count--) {
      sum += play(games[next]);
      if (++next == games.size()) next = 0;
    }
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - began;
    std::printf("%.0f %lld\n", took.count(), sum);
    std::fflush(stdout);
  }
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && std::strcmp(argv[1], "--batch") == 0) return batch();
  if (argc == 2 && std::strcmp(argv[1], "--serve") == 0) return serve();
  const long long count = argc == 3 ? std::atoll(argv[2]) : 0;
  if (count < 1) fail("usage: snake NAME COUNT < GAMES, snake --batch < GAMES, or snake --serve");
  std::vector<Game> games;
  while (moreInput()) games.push_back(readGame());
  if (games.empty()) fail("no games on standard input");

  // The first touch of the board and of the heap is not part of a game.
  std::vector<int> answers(std::min<long long>(games.size(), count));
  play(games[0]);

  allocations = allocatedBytes = 0;
  const auto began = std::chrono::steady_clock::now();
  std::size_t next = 0;
  for (long long i = 0; i < count; i++) {
    answers[next] = play(games[next]);
    if (++next == games.size()) next = 0;
  }
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - began;

  std::printf("%s\t%lld\t%.1f ns/op\t%lld B/op\t%lld allocs/op\nanswers", argv[1], count,
              took.count() / count, allocatedBytes / count, allocations / count);
  for (int answer : answers) std::printf(" %d", answer);
  std::printf("\n");
}
