// Writes a log of its search: `java Search.java | plytree check --log -`. Copy `enter` and `leave`.

public class Search {
    /** Call it as a node begins. Negamax leaves out "player". */
    static void enter(String label, boolean isMax, double alpha, double beta, int moves) {
        String text = label.replace("\\", "\\\\").replace("\"", "\\\"").replace('\n', ' ');
        System.out.println("{\"enter\":\"" + text + "\",\"player\":\"" + (isMax ? "max" : "min") + "\",\"alpha\":" + alpha
                + ",\"beta\":" + beta + ",\"moves\":" + moves + "}");
    }

    /** Put it round every value that the search returns. */
    static double leave(double value) {
        System.out.println("{\"return\":" + value + "}");
        return value;
    }

    /** Of a tree with three children to each node. */
    static final int[] LEAVES = {3, 12, 8, 2, 4, 6, 14, 5, 2};

    static double search(int node, int depth, boolean isMax, double alpha, double beta) {
        enter(depth == 2 ? "root" : "" + "abc".charAt(node % 3), isMax, alpha, beta, depth == 0 ? 0 : 3);
        if (depth == 0) return leave(LEAVES[node]);
        double best = isMax ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        for (int child = 3 * node; child < 3 * node + 3 && alpha < beta; child++) {
            double value = search(child, depth - 1, !isMax, alpha, beta);
            best = isMax ? Math.max(best, value) : Math.min(best, value);
            if (isMax) alpha = Math.max(alpha, best);
            else beta = Math.min(beta, best);
        }
        return leave(best);
    }

    public static void main(String[] arguments) {
        search(0, 2, true, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
}
