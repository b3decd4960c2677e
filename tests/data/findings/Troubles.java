/**
 * One cause for each of several findings. Recorded on JDK 25 with -Xbatch -XX:MaxInlineLevel=4, the logging flags and
 * -XX:CompileCommand=MemStat,Troubles::*,print -XX:-DisplayVMOutput.
 */
public class Troubles {
    static int level1(int x) { return level2(x) + 1; }
    static int level2(int x) { return level3(x) + 2; }
    static int level3(int x) { return level4(x) + 3; }
    static int level4(int x) { return level5(x) + 4; }
    static int level5(int x) { return level6(x) + 5; }
    static int level6(int x) { return level7(x) + 6; }
    static int level7(int x) { return x * 31 + (x >> 3); }

    static int leaf(int x) { return x * 17 + (x >> 2) + (x >> 3) + (x >> 5) + (x >> 7) + (x >> 11) + (x >> 13); }
    static int four(int x) { return leaf(leaf(leaf(leaf(x)))); }
    static int sixteen(int x) { return four(four(four(four(x)))); }

    /** Inlines more bytecode than DesiredMethodLimit. */
    static int wide(int x) {
        x = sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(x))))))));
        return sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(sixteen(x))))))));
    }

    static int divide(int x, int by) {
        try {
            return x / by;
        } catch (ArithmeticException e) {
            return 0;
        }
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 30_000; i++) {
            total += level1(i) + wide(i) + divide(i, i > 10_000 && i % 50 == 0 ? 0 : 7);
        }
        System.out.println(total);
    }
}
