package shop;

import java.util.function.IntUnaryOperator;

/** Gives the JIT one decision of each kind, on lines that the tests know. */
public class Till {
    interface Item { int price(); }

    static final class Apple implements Item {
        public int price() { return 3; }
    }

    static final class Pear implements Item {
        public int price() { return 5; }
    }

    static final class Pair {
        final int left;
        final int right;

        Pair(int left, int right) {
            this.left = left;
            this.right = right;
        }
    }

    static final Item[] ITEMS = {new Apple(), new Apple(), new Apple(), new Pear()};
    static final IntUnaryOperator DOUBLE = value -> value * 2;

    static int discount(int amount) {
        if (amount < 0) { // a refund: never seen until the code is compiled
            return -amount;
        }
        return amount / 10;
    }

    /* Too large to inline once FreqInlineSize is lowered. */
    static int tax(int amount) {
        switch (amount & 3) {
            case 0: amount = amount * 7 + (amount >> 3) - (amount ^ 0x55); break;
            case 1: amount = amount * 11 + (amount >> 4) - (amount ^ 0x33); break;
            case 2: amount = amount * 13 + (amount >> 5) - (amount ^ 0x0f); break;
            default: amount = amount * 17;
        }
        return amount % 100;
    }

    static int total(Item item, int amount) {
        Pair pair = new Pair(amount, item.price());
        synchronized (pair) {
            amount = pair.left + pair.right;
        }
        int net = amount - discount(amount);
        net += DOUBLE.applyAsInt(Integer.bitCount(net));
        return net + tax(net);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 20_000; i++) {
            sum += total(ITEMS[i & 3], i);
        }
        System.out.println(sum + total(ITEMS[0], -50));
    }
}
