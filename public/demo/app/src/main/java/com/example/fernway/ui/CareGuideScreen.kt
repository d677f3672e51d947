package com.example.fernway.ui

import androidx.compose.foundation.*
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.lazy.*
import androidx.compose.material.icons.Icons
import androidx.compose.material.icons.outlined.*
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.*
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.text.font.FontWeight
import androidx.compose.ui.unit.*
import com.example.fernway.*

@Composable
fun CareGuideScreen(plant: Plant, onBack: () -> Unit) {
    Column(Modifier.background(Paper).padding(16.dp), Arrangement.spacedBy(24.dp)) {
        TopBar(stringResource(R.string.care_guide), onBack)
        Text(stringResource(R.string.care_heading, plant.name), fontSize = 17.sp, fontWeight = FontWeight.Bold)
        CareTip("Light", "Turn the pot a little each week.")
        CareTip("Water", "Wait until the top soil is dry.")
        CareTip("Food", "Feed monthly in spring and summer.")
    }
}

@Composable
private fun CareTip(topic: String, tip: String) {
    Column {
        Text(topic, fontSize = 15.sp, color = Leaf, fontWeight = FontWeight.Bold)
        Text(tip, fontSize = 14.sp)
    }
}
