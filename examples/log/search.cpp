// Writes a log of its search: `g++ search.cpp -o search && ./search | plytree check --log -`. Copy `enter` and `leave`.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <string>

// Call it as a node begins. Negamax leaves out "player".
void enter(const std::string& label, bool is_max, double alpha, double beta, int moves) {
    std::cout << std::setprecision(17) << "{\"enter\":" << std::quoted(label) << ",\"player\":\"" << (is_max ? "max" : "min")
              << "\",\"alpha\":" << alpha << ",\"beta\":" << beta << ",\"moves\":" << moves << "}\n";
}

// Put it round every value that the search returns.
double leave(double value) {
    std::cout << "{\"return\":" << value << "}\n";
    return value;
}

// Of a tree with three children to each node.
const int LEAVES[] = {3, 12, 8, 2, 4, 6, 14, 5, 2};

double search(int node, int depth, bool is_max, double alpha, double beta) {
    enter(depth == 2 ? "root" : std::string(1, "abc"[node % 3]), is_max, alpha, beta, depth == 0 ? 0 : 3);
    if (depth == 0) return leave(LEAVES[node]);
    double best = is_max ? -INFINITY : INFINITY;
    for (int child = 3 * node; child < 3 * node + 3 && alpha < beta; child++) {
        double value = search(child, depth - 1, !is_max, alpha, beta);
        best = is_max ? std::max(best, value) : std::min(best, value);
        if (is_max) alpha = std::max(alpha, best);
        else beta = std::min(beta, best);
    }
    return leave(best);
}

int main() {
    search(0, 2, true, -INFINITY, INFINITY);
}
