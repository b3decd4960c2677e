import java.io.IOException;

/** Prints its arguments and copies its input. "exit=N" ends with that status; "hold" works until it is signalled. */
public class Echo {
    static volatile int sink;

    static int mix(int n) { return Integer.rotateLeft(n * 31, 5) ^ n; }

    public static void main(String[] arguments) throws IOException {
        for (int i = 0; i < 200_000; i++) sink = mix(i);
        for (String argument : arguments) {
            System.out.println("<" + argument + ">");
            if (argument.startsWith("exit=")) System.exit(Integer.parseInt(argument.substring(5)));
            while (argument.equals("hold")) sink = mix(sink);
        }
        for (int next; (next = System.in.read()) >= 0; ) System.out.write(next);
        System.out.flush();
        System.err.println("done");
    }
}
