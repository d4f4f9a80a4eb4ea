from typing import Any

from django import forms
from django.contrib.auth.models import User

from scanner.projects.models import Project, Role


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = ("name", "default_branch")


class MemberForm(forms.Form):
    username = forms.CharField()
    role = forms.ChoiceField(choices=Role)

    def clean_username(self) -> Any:
        name = self.cleaned_data["username"]
        if not (user := User.objects.filter(username=name, is_active=True).first()):
            raise forms.ValidationError(f"No account is called {name}. An administrator can make one.")
        return user


class AcceptanceForm(forms.Form):
    finding = forms.IntegerField(min_value=1)  # its number in the report
    note = forms.CharField(max_length=1000)
