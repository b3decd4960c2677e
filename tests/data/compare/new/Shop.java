/** A workload for comparing runs. The version in new/ has one regression of each kind, and edited callers. */
public class Shop {
    interface Carrier { int cost(int grams); }
    static final class Post implements Carrier { public int cost(int grams) { return grams + 1; } }
    static final class Courier implements Carrier { public int cost(int grams) { return grams * 3; } }
    static final class Freight implements Carrier { public int cost(int grams) { return grams ^ 77; } }
    static final Carrier[] CARRIERS = {new Post(), new Courier(), new Freight()};

    abstract static class Wrap { abstract int extra(int grams); }
    static final class Paper extends Wrap { int extra(int grams) { return grams >> 3; } }
    static final class Box extends Wrap { int extra(int grams) { return grams + 200; } }
    static final class Crate extends Wrap { int extra(int grams) { return grams * 2; } }
    static final Wrap[] WRAPS = {new Paper(), new Box(), new Crate()};

    static final int[] RATES = new int[64];
    static int audit;

    static int duty(int cents) {
        int duty = cents / 20;
        duty += (cents >> 1 & 11) * 130 - (duty >> 2 & 7);
        duty += (cents >> 2 & 12) * 131 - (duty >> 2 & 8);
        duty += (cents >> 3 & 13) * 132 - (duty >> 2 & 9);
        duty += (cents >> 4 & 14) * 133 - (duty >> 2 & 10);
        duty += (cents >> 5 & 15) * 134 - (duty >> 2 & 11);
        duty += (cents >> 6 & 16) * 135 - (duty >> 2 & 12);
        duty += (cents >> 7 & 17) * 136 - (duty >> 2 & 13);
        duty += (cents >> 1 & 18) * 137 - (duty >> 2 & 14);
        duty += (cents >> 2 & 19) * 138 - (duty >> 2 & 15);
        duty += (cents >> 3 & 20) * 139 - (duty >> 2 & 16);
        duty += (cents >> 4 & 21) * 140 - (duty >> 2 & 17);
        duty += (cents >> 5 & 22) * 141 - (duty >> 2 & 18);
        duty += (cents >> 6 & 23) * 142 - (duty >> 2 & 19);
        duty += (cents >> 7 & 24) * 143 - (duty >> 2 & 20);
        duty += (cents >> 1 & 25) * 144 - (duty >> 2 & 21);
        duty += (cents >> 2 & 26) * 145 - (duty >> 2 & 22);
        duty += (cents >> 3 & 27) * 146 - (duty >> 2 & 23);
        return duty;
    }

    /** Over 100 bytes of bytecode in both versions: the new runs lower FreqInlineSize below that. */
    static int points(int cents) {
        int points = cents;
        points += (cents >> 1 & 11) * 130 - (points >> 2 & 7);
        points += (cents >> 2 & 12) * 131 - (points >> 2 & 8);
        points += (cents >> 3 & 13) * 132 - (points >> 2 & 9);
        points += (cents >> 4 & 14) * 133 - (points >> 2 & 10);
        points += (cents >> 5 & 15) * 134 - (points >> 2 & 11);
        points += (cents >> 6 & 16) * 135 - (points >> 2 & 12);
        return points;
    }

    /** Each kind of order that appears late hits a branch that the compiler left out. */
    static int route(int kind, int order) {
        int lane = order;
        if (kind == 1) lane += 7;
        if (kind == 2) lane += 14;
        if (kind == 3) lane += 21;
        if (kind == 4) lane += 28;
        if (kind == 5) lane += 35;
        if (kind == 6) lane += 42;
        if (kind == 7) lane += 49;
        if (kind == 8) lane += 56;
        if (kind == 9) lane += 63;
        if (kind == 10) lane += 70;
        return lane;
    }

    static int rate(int i) { return RATES[i & 63] > i ? RATES[i >> 1 & 63] : RATES[i >> 2 & 63] + RATES[i >> 3 & 63]; }
    static int rate4(int i) { return rate(rate(i) + i) + rate(rate(i + 1) + i); }

    /** Both sides run with a low MaxNodeLimit. */
    static int forecast(int i) {
        int sum = 0;
        sum += rate4(i + 0) + rate4(i + 1) + rate4(i + 2) + rate4(i + 3);
        sum += rate4(i + 4) + rate4(i + 5) + rate4(i + 6) + rate4(i + 7);
        sum += rate4(i + 8) + rate4(i + 9) + rate4(i + 10) + rate4(i + 11);
        sum += rate4(i + 12) + rate4(i + 13) + rate4(i + 14) + rate4(i + 15);
        sum += rate4(i + 16) + rate4(i + 17) + rate4(i + 18) + rate4(i + 19);
        sum += rate4(i + 20) + rate4(i + 21) + rate4(i + 22) + rate4(i + 23);
        return sum;
    }

    static int quote(int order) {
        audit += order & 1;
        return duty(order) + points(order);
    }

    static int ship(int order) {
        audit += order & 1;
        return CARRIERS[order % 3].cost(order);
    }

    static int pack(int order) {
        audit += order & 1;
        return WRAPS[order % WRAPS.length].extra(order);
    }

    public static void main(String[] args) throws InterruptedException {
        java.util.Arrays.fill(RATES, 0, 32, 5000);
        int total = 0;
        for (int day = 0; day < 12; day++) {
            for (int order = 0; order < 40_000; order++) {
                total += quote(order) + ship(order) + pack(order) + forecast(order & 8191) + route(day, order);
            }
            Thread.sleep(60); // lets the compile queues drain
        }
        System.out.println(total);
    }
}
