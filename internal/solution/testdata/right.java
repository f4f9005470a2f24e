import java.util.*;

// 뱀: public class Snake 라고 하면 안 된다
public class Main {
    static int n;
    static Set<List<Integer>> apples = new HashSet<>();
    static Map<Integer, String> turns = new HashMap<>();
    static Deque<List<Integer>> body = new ArrayDeque<>();

    static int play(int second, int dr, int dc) {
        int r = body.getLast().get(0) + dr, c = body.getLast().get(1) + dc;
        List<Integer> head = List.of(r, c);
        if (Math.min(r, c) < 1 || Math.max(r, c) > n || body.contains(head)) return second;
        body.addLast(head);
        if (!apples.remove(head)) body.removeFirst();
        if (!turns.containsKey(second)) return play(second + 1, dr, dc);
        return turns.get(second).equals("D") ? play(second + 1, dc, -dr) : play(second + 1, -dc, dr);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        for (int k = in.nextInt(); k > 0; k--) apples.add(List.of(in.nextInt(), in.nextInt()));
        for (int l = in.nextInt(); l > 0; l--) turns.put(in.nextInt(), in.next());
        body.add(List.of(1, 1));
        System.out.println(play(1, 0, 1));
    }
}
