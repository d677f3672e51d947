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
fun TopBar(title: String, onBack: () -> Unit) {
    Row(verticalAlignment = Alignment.CenterVertically) {
        IconButton(onClick = onBack) {
            Icon(Icons.Outlined.ArrowBack, contentDescription = stringResource(R.string.back))
        }
        Text(title, fontSize = 20.sp, fontWeight = FontWeight.Bold)
    }
}

@Composable
fun PrimaryButton(label: String, onClick: () -> Unit, modifier: Modifier = Modifier) {
    Button(
        onClick = onClick,
        modifier = modifier.fillMaxWidth().height(52.dp),
        colors = ButtonDefaults.buttonColors(containerColor = Leaf),
    ) {
        Text(label, fontSize = 15.sp, fontWeight = FontWeight.Bold)
    }
}

@Composable
fun PlantPhoto(plant: Plant, size: Dp) {
    Icon(
        Icons.Outlined.Yard,
        contentDescription = stringResource(R.string.plant_photo, plant.name),
        modifier = Modifier.size(size),
        tint = Leaf,
    )
}

@Composable
fun PlantRow(plant: Plant, detail: String, onClick: () -> Unit, action: @Composable () -> Unit) {
    Card(onClick = onClick, modifier = Modifier.padding(horizontal = 16.dp, vertical = 6.dp)) {
        Row(Modifier.padding(10.dp), verticalAlignment = Alignment.CenterVertically) {
            PlantPhoto(plant, 72.dp)
            Column(Modifier.weight(1f).padding(start = 14.dp)) {
                Text(plant.name, fontSize = 16.sp, fontWeight = FontWeight.Bold)
                Text(detail, fontSize = 13.sp, color = Muted)
                Text("€${plant.price}", fontSize = 15.sp, color = Leaf, fontWeight = FontWeight.Bold)
            }
            action()
        }
    }
}
