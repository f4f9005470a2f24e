// 뱀: 덱과 집합
#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>
using namespace std;

int main() {
    int n, count, r, c, dr = 0, dc = 1;
    set<pair<int, int>> apples;
    map<int, char> turns;
    for (cin >> n >> count; count-- && cin >> r >> c;) apples.emplace(r, c);
    for (cin >> count; count-- && cin >> r;) cin >> turns[r];
    deque<pair<int, int>> body{{1, 1}};
    for (int t = 1;; t++) {
        pair head{body.back().first + dr, body.back().second + dc};
        auto [low, high] = minmax(head.first, head.second);
        if (low < 1 || high > n || find(body.begin(), body.end(), head) != body.end()) {
            cout << t << endl;
            return 0;
        }
        body.push_back(head);
        if (!apples.erase(head)) body.pop_front();
        if (turns[t]) {
            swap(dr, dc);
            (turns[t] == 'D' ? dc : dr) *= -1;
        }
    }
}
