<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">Fernway</string>
    <string name="back">Back</string>
    <string name="account">Account</string>
    <string name="cart">Cart</string>
    <string name="shop_tagline">Delivered potted. %1$d in your cart.</string>
    <string name="plant_photo">Photo of %1$s</string>
    <string name="add_to_cart">Add to cart</string>
    <string name="remove_one">Remove one</string>
    <string name="details_title">Details</string>
    <string name="delivery_time">Arrives in 2 to 3 days</string>
    <string name="cart_title">Your cart</string>
    <string name="cart_quantity">Quantity: %1$d</string>
    <string name="free_delivery">Free delivery over €50</string>
    <string name="check_out">Check out</string>
    <string name="sign_in_title">Sign in</string>
    <string name="welcome_back">Welcome back</string>
    <string name="email">Email</string>
    <string name="password">Password</string>
    <string name="forgot_password">Forgot your password?</string>
    <string name="continue_label">Continue</string>
    <string name="care_guide">Care guide</string>
    <string name="care_heading">Looking after your %1$s</string>
    <string name="empty_cart">Empty cart</string>
    <string name="empty_cart_title">Empty your cart?</string>
    <string name="empty_cart_text">Every plant will be taken out.</string>
    <string name="empty">Empty</string>
    <string name="keep">Keep</string>
    <string name="create_account">Create account</string>
    <string name="new_account_title">New account</string>
    <string name="join_heading">Grow with us</string>
    <string name="your_name">Your name</string>
    <string name="your_email">Your email</string>
    <string name="choose_password">Choose a password</string>
    <string name="join">Join Fernway</string>
</resources>
