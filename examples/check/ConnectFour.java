// An adaptor for Connect Four. Put your own search in the place of `search`, and run:
// plytree check connect4 --depth 4 --pruning --cells 0,1,2 --from-zero --values root -- java ConnectFour.java

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

public class ConnectFour {
    static final int WIN = 1000;
    static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    static final List<String> log = new ArrayList<>();

    /** The column is null at a leaf. */
    record Choice(int value, Integer column) {}

    /** For `root`: a win, or its lead in the middle column. The rows are from the top, with 0, 1 or 2 in each cell. */
    static int evaluate(int[][] board, int root) {
        int lead = 0;
        for (int row = 0; row < 6; row++) {
            for (int column = 0; column < 7; column++) {
                int disc = board[row][column];
                if (disc == 0) continue;
                for (int[] direction : DIRECTIONS) {
                    int length = 1;
                    while (discAt(board, row + length * direction[0], column + length * direction[1]) == disc) length++;
                    if (length >= 4) return disc == root ? WIN : -WIN;
                }
                if (column == 3) lead += disc == root ? 1 : -1;
            }
        }
        return openColumns(board) == 0 ? 0 : lead;
    }

    static int discAt(int[][] board, int row, int column) {
        return row < 6 && column >= 0 && column < 7 ? board[row][column] : 0;
    }

    static long openColumns(int[][] board) {
        return Arrays.stream(board[0]).filter(cell -> cell == 0).count();
    }

    /** The value for `root`, who began the search, and the best column for `player`. */
    static Choice search(int[][] board, int player, int root, int depth, int alpha, int beta) {
        int estimate = evaluate(board, root);
        if (depth == 0 || Math.abs(estimate) == WIN || openColumns(board) == 0) return new Choice(estimate, null);
        Choice best = null;
        for (int column = 0; column < 7; column++) {
            if (board[0][column] != 0) continue;
            int row = 5;
            while (board[row][column] != 0) row--;
            board[row][column] = player;
            int value = logged("" + column, board, 3 - player, root, depth - 1, alpha, beta).value();
            board[row][column] = 0;
            if (best == null || (player == root ? value > best.value() : value < best.value())) best = new Choice(value, column);
            if (player == root) alpha = Math.max(alpha, value);
            else beta = Math.min(beta, value);
            if (alpha >= beta) break;
        }
        return best;
    }

    /** `search`, with the two events that --pruning judges. */
    static Choice logged(String move, int[][] board, int player, int root, int depth, int alpha, int beta) {
        log.add("{\"enter\":\"" + move + "\",\"player\":\"" + (player == root ? "max" : "min") + "\",\"alpha\":" + alpha
                + ",\"beta\":" + beta + ",\"moves\":" + openColumns(board) + "}");
        Choice best = search(board, player, root, depth, alpha, beta);
        log.add("{\"return\":" + best.value() + ",\"move\":" + best.column() + "}");
        return best;
    }

    /** One of the question's numbers. A depth of null is the whole game. */
    static int field(String question, String name) {
        return Integer.parseInt(question.replaceAll(".*\"" + name + "\":(\\w+).*", "$1").replace("null", "42"));
    }

    public static void main(String[] arguments) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String question = input.nextLine();
            String cells = question.substring(question.indexOf("[["), question.indexOf("]]")).replaceAll("\\D", "");
            int[][] board = new int[6][7];
            for (int cell = 0; cell < 42; cell++) board[cell / 7][cell % 7] = cells.charAt(cell) - '0';
            log.clear();
            int depth = field(question, "depth");
            Choice best = logged("root", board, field(question, "to_move"), field(question, "root"), depth, -2 * WIN, 2 * WIN);
            String events = question.contains("\"log\":true") ? log.toString() : "null";
            System.out.println("{\"move\":" + best.column() + ",\"value\":" + best.value() + ",\"log\":" + events + "}");
            System.out.flush();
        }
    }
}
