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
fun PlantScreen(plant: Plant, onBack: () -> Unit, onGuide: () -> Unit, onBuy: () -> Unit) {
    Column(Modifier.background(Paper).padding(16.dp)) {
        TopBar(stringResource(R.string.details_title), onBack)
        PlantPhoto(plant, 328.dp)
        Text(plant.name, fontSize = 26.sp, fontWeight = FontWeight.Bold)
        Text("€${plant.price}", fontSize = 20.sp, color = Leaf, fontWeight = FontWeight.Bold)
        Text("Care: ${plant.care}", fontSize = 15.sp)
        Text(stringResource(R.string.delivery_time), fontSize = 13.sp, color = Faint)
        OutlinedButton(onClick = onGuide, modifier = Modifier.padding(top = 26.dp).height(48.dp)) {
            Text(stringResource(R.string.care_guide), fontSize = 15.sp, color = Leaf)
        }
        Spacer(Modifier.weight(1f))
        PrimaryButton(stringResource(R.string.add_to_cart), onBuy)
    }
}
