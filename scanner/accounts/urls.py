from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from scanner.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="change-password"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
