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
fun ShopScreen(
    cart: MutableMap<Plant, Int>,
    onAccount: () -> Unit,
    onCart: () -> Unit,
    onOpen: (Plant) -> Unit,
) {
    var filter by remember { mutableStateOf(Filter.ALL) }
    Column(Modifier.background(Paper)) {
        Row(Modifier.padding(start = 16.dp), verticalAlignment = Alignment.CenterVertically) {
            Text(stringResource(R.string.app_name), Modifier.weight(1f), fontSize = 26.sp)
            IconButton(onClick = onAccount) {
                Icon(Icons.Outlined.Person, contentDescription = stringResource(R.string.account))
            }
            IconButton(onClick = onCart) {
                Icon(Icons.Outlined.ShoppingBag, contentDescription = stringResource(R.string.cart))
            }
        }
        Text(
            text = stringResource(R.string.shop_tagline, cart.values.sum()),
            modifier = Modifier.padding(start = 16.dp, bottom = 22.dp),
            color = Muted,
        )
        Row(Modifier.padding(horizontal = 16.dp), horizontalArrangement = Arrangement.spacedBy(8.dp)) {
            Filter.entries.forEach { option ->
                FilterChip(
                    selected = option == filter,
                    onClick = { filter = option },
                    label = { Text(option.label, fontSize = 13.sp) },
                    colors = FilterChipDefaults.filterChipColors(selectedContainerColor = Ink),
                )
            }
        }
        LazyColumn {
            items(plants.filter(filter.accepts)) { plant ->
                PlantRow(plant, detail = plant.care, onClick = { onOpen(plant) }) {
                    IconButton(onClick = { cart[plant] = (cart[plant] ?: 0) + 1 }) {
                        Icon(Icons.Outlined.Add, stringResource(R.string.add_to_cart))
                    }
                }
            }
        }
    }
}
