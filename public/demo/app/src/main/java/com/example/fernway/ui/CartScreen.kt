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
fun CartScreen(
    cart: MutableMap<Plant, Int>,
    onBack: () -> Unit,
    onOpen: (Plant) -> Unit,
    onCheckOut: () -> Unit,
) {
    val total = cart.entries.sumOf { (plant, count) -> plant.price * count }
    Column(Modifier.background(Paper)) {
        Row(Modifier.fillMaxWidth(), Arrangement.SpaceBetween) {
            TopBar(stringResource(R.string.cart_title), onBack)
            EmptyCartButton(onEmpty = cart::clear)
        }
        LazyColumn(Modifier.weight(1f)) {
            items(cart.toList()) { (plant, count) ->
                PlantRow(plant, stringResource(R.string.cart_quantity, count), { onOpen(plant) }) {
                    IconButton(onClick = { if (count > 1) cart[plant] = count - 1 else cart -= plant }) {
                        Icon(Icons.Outlined.Remove, stringResource(R.string.remove_one))
                    }
                }
            }
        }
        Column(Modifier.padding(16.dp)) {
            Text(stringResource(R.string.free_delivery), fontSize = 13.sp, color = Faint)
            Text("Total €$total", fontSize = 20.sp, fontWeight = FontWeight.Bold)
            PrimaryButton(
                label = stringResource(R.string.check_out),
                onClick = onCheckOut,
                modifier = Modifier.testTag("comp:PrimaryButton:checkout"),
            )
        }
    }
}

@Composable
private fun EmptyCartButton(onEmpty: () -> Unit) {
    var asking by remember { mutableStateOf(false) }
    IconButton(onClick = { asking = true }) {
        Icon(Icons.Outlined.Delete, contentDescription = stringResource(R.string.empty_cart))
    }
    if (asking) {
        AlertDialog(
            onDismissRequest = { asking = false },
            title = { Text(stringResource(R.string.empty_cart_title), fontSize = 20.sp) },
            text = { Text(stringResource(R.string.empty_cart_text), color = Muted) },
            dismissButton = {
                OutlinedButton(onClick = { onEmpty(); asking = false }) {
                    Text(stringResource(R.string.empty))
                }
            },
            confirmButton = {
                Button(onClick = { asking = false }) { Text(stringResource(R.string.keep)) }
            },
        )
    }
}
