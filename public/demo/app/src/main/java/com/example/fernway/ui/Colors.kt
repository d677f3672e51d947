package com.example.fernway.ui

import androidx.compose.ui.graphics.Color

val Ink = Color(0xFF1D2A22)
val Muted = Color(0xFF66746B)
val Faint = Color(0xFFB9C0B6)
val Leaf = Color(0xFF2F6B4A)
val Paper = Color(0xFFF7F5EE)
