from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scanner.accounts.models import Token


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100)
    days = forms.IntegerField(
        label="Days until it expires",
        min_value=1,
        max_value=3650,
        initial=90,
        required=False,
        widget=forms.NumberInput({"placeholder": "Never"}),
    )


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password was changed."


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = TokenForm(request.POST or None)
    # Shown in this response only: a redirect would have to keep the secret somewhere.
    secret = Token.issue(request.user, **form.cleaned_data) if form.is_valid() else None
    context = {"form": form, "secret": secret, "tokens": Token.objects.filter(user=request.user)}
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(Token, id=token_id, user=request.user).delete()
    messages.success(request, "The token was revoked.")
    return redirect("account")
