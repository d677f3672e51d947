package com.example.fernway

import android.content.Intent
import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.activity.compose.setContent
import androidx.compose.runtime.*
import com.example.fernway.ui.*

class MainActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setContent {
            val cart = remember { mutableStateMapOf(plants[0] to 1, plants[1] to 1) }
            var opened by remember { mutableStateOf<Plant?>(null) }
            var showsCart by remember { mutableStateOf(false) }
            var showsGuide by remember { mutableStateOf(false) }
            val signIn = { startActivity(Intent(this, SignInActivity::class.java)) }
            val plant = opened
            when {
                plant != null && showsGuide -> CareGuideScreen(plant, onBack = { showsGuide = false })
                plant != null -> PlantScreen(plant, { opened = null }, { showsGuide = true }, onBuy = {
                    cart[plant] = (cart[plant] ?: 0) + 1
                    opened = null
                    showsCart = true
                })
                showsCart -> CartScreen(cart, { showsCart = false }, { opened = it }, signIn)
                else -> ShopScreen(cart, signIn, { showsCart = true }, { opened = it })
            }
        }
    }
}

class SignInActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setContent {
            var creating by remember { mutableStateOf(false) }
            if (creating) CreateAccountScreen(onBack = { creating = false }, onDone = ::finish)
            else SignInScreen(onDone = ::finish, onCreateAccount = { creating = true })
        }
    }
}
