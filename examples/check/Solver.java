// An adaptor for `plytree check tictactoe -- java Solver.java`. Put your own search in the place of `search`.

import java.util.Scanner;

public class Solver {
    static final int[][] LINES = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

    /** The cell is -1 at a leaf. */
    record Choice(int value, int cell) {}

    /** The value for `root`, who began the search, and the best cell for `player`. `cells` is like "XO..X...O". */
    static Choice search(char[] cells, char player, char root, int depth) {
        int openLines = 0;
        for (int[] line : LINES) {
            String marks = "" + cells[line[0]] + cells[line[1]] + cells[line[2]];
            if (marks.equals("XXX") || marks.equals("OOO")) return new Choice(marks.charAt(0) == root ? 10 : -10, -1);
            if (marks.indexOf(root == 'X' ? 'O' : 'X') < 0) openLines++;
        }
        if (new String(cells).indexOf('.') < 0) return new Choice(0, -1);
        if (depth == 0) return new Choice(openLines, -1);
        Choice best = null;
        for (int cell = 0; cell < 9; cell++) {
            if (cells[cell] != '.') continue;
            cells[cell] = player;
            int value = search(cells, player == 'X' ? 'O' : 'X', root, depth - 1).value();
            cells[cell] = '.';
            if (best == null || (player == root ? value > best.value() : value < best.value())) best = new Choice(value, cell);
        }
        return best;
    }

    /** The text or the number of one of the question's fields. */
    static String field(String question, String name) {
        return question.replaceAll(".*\"" + name + "\":\"?(\\w+).*", "$1");
    }

    public static void main(String[] arguments) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String question = input.nextLine();
            String board = question.substring(question.indexOf("[["), question.indexOf("]]"));
            char[] cells = board.replace("\"\"", ".").replaceAll("[^XO.]", "").toCharArray();
            char player = field(question, "to_move").charAt(0);
            char root = field(question, "root").charAt(0);
            Choice best = search(cells, player, root, Integer.parseInt(field(question, "depth").replace("null", "9")));
            String move = best.cell() < 0 ? "null" : "[" + best.cell() / 3 + "," + best.cell() % 3 + "]";
            // The answer's value is for the player to move. Debugging lines go to standard error: System.err.println(...).
            System.out.println("{\"move\":" + move + ",\"value\":" + (player == root ? best.value() : -best.value()) + "}");
            System.out.flush();
        }
    }
}
