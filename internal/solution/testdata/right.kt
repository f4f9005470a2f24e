// 뱀: 몸통은 덱에 담는다
fun main() {
    val words = System.`in`.bufferedReader().readText().trim().split(Regex("\\s+")).iterator()
    fun number() = words.next().toInt()
    val n = number()
    val apples = List(number()) { number() to number() }.toMutableSet()
    val turns = List(number()) { number() to words.next() }.toMap()
    val body = ArrayDeque(listOf(1 to 1))
    var way = 0 to 1
    for (second in 1..20000) {
        val head = body.last().first + way.first to body.last().second + way.second
        if (head.first !in 1..n || head.second !in 1..n || head in body) return println(second)
        body.addLast(head)
        if (!apples.remove(head)) body.removeFirst()
        when (turns[second]) {
            "D" -> way = way.second to -way.first
            "L" -> way = -way.second to way.first
        }
    }
}
