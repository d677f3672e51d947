plugins {
    id("com.android.application")
    id("org.jetbrains.kotlin.plugin.compose")
}

android {
    namespace = "com.example.fernway"
    defaultConfig {
        applicationId = "com.example.fernway"
        versionCode = 7
        versionName = "1.4.0"
    }
}
