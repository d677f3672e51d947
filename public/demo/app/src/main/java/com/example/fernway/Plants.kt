package com.example.fernway

data class Plant(val name: String, val care: String, val price: Int, val easy: Boolean)

val plants = listOf(
    Plant("Monstera", "Bright shade", 34, easy = true),
    Plant("Boston fern", "Mist every day", 18, easy = false),
    Plant("Snake plant", "Water monthly", 22, easy = true),
    Plant("Calathea", "Warm and humid", 27, easy = false),
    Plant("Golden pothos", "Grows anywhere", 14, easy = true),
    Plant("Fiddle-leaf fig", "Hates moving", 59, easy = false),
    Plant("Aloe vera", "Full sun", 12, easy = true),
    Plant("Peace lily", "Keep moist", 19, easy = true),
)

enum class Filter(val label: String, val accepts: (Plant) -> Boolean) {
    ALL("All", { true }),
    EASY("Easy care", { it.easy }),
    CHEAP("Under €20", { it.price < 20 }),
}
