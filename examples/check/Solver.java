// An adaptor for `plytree check tictactoe -- java Solver.java`. Put your own solver in the place of `solve`.

import java.util.Scanner;

public class Solver {
    static final int[][] LINES = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

    /** The cell is -1 in a finished game. */
    record Choice(int value, int cell) {}

    /** The value for `player`, who is to move, and the best cell. `cells` is like "XO..X...O". */
    static Choice solve(char[] cells, char player) {
        for (int[] line : LINES) {
            char mark = cells[line[0]];
            if (mark != '.' && mark == cells[line[1]] && mark == cells[line[2]]) return new Choice(-1, -1);
        }
        Choice best = new Choice(0, -1);
        for (int cell = 0; cell < 9; cell++) {
            if (cells[cell] != '.') continue;
            cells[cell] = player;
            int value = -solve(cells, player == 'X' ? 'O' : 'X').value();
            cells[cell] = '.';
            if (best.cell() < 0 || value > best.value()) best = new Choice(value, cell);
        }
        return best;
    }

    public static void main(String[] arguments) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String question = input.nextLine();
            String board = question.substring(question.indexOf("[["), question.indexOf("]]"));
            char[] cells = board.replace("\"\"", ".").replaceAll("[^XO.]", "").toCharArray();
            Choice best = solve(cells, question.contains("\"to_move\":\"X\"") ? 'X' : 'O');
            String move = best.cell() < 0 ? "null" : "[" + best.cell() / 3 + "," + best.cell() % 3 + "]";
            // Debugging lines go to standard error: System.err.println(...).
            System.out.println("{\"move\":" + move + ",\"value\":" + best.value() + "}");
            System.out.flush();
        }
    }
}
