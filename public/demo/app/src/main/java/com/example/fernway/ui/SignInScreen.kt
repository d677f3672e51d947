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
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.unit.*
import com.example.fernway.*

@Composable
fun SignInScreen(onDone: () -> Unit, onCreateAccount: () -> Unit) {
    var email by remember { mutableStateOf("") }
    var password by remember { mutableStateOf("") }
    Column(Modifier.background(Paper).padding(16.dp), Arrangement.spacedBy(16.dp)) {
        TopBar(stringResource(R.string.sign_in_title), onDone)
        Text(stringResource(R.string.welcome_back), fontSize = 26.sp, fontWeight = FontWeight.Bold)
        OutlinedTextField(
            value = email,
            onValueChange = { email = it },
            label = { Text(stringResource(R.string.email)) },
        )
        OutlinedTextField(
            value = password,
            onValueChange = { password = it },
            label = { Text(stringResource(R.string.password)) },
            visualTransformation = PasswordVisualTransformation(),
        )
        Text(stringResource(R.string.forgot_password), fontSize = 13.sp, color = Leaf)
        PrimaryButton(stringResource(R.string.continue_label), onDone)
        OutlinedButton(onClick = onCreateAccount, modifier = Modifier.fillMaxWidth().height(48.dp)) {
            Text(stringResource(R.string.create_account), fontSize = 15.sp, color = Leaf)
        }
    }
}
