import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Scan",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.TextField()),
                ("branch", models.TextField(blank=True)),
                ("commit", models.TextField(blank=True)),
                ("folder", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("files", models.JSONField(default=list)),
                ("var_files", models.JSONField(default=list)),
                ("size", models.BigIntegerField(default=0)),
                ("is_large", models.BooleanField(default=False)),
                ("upgrade_to", models.TextField(blank=True)),
                ("ami_types", models.JSONField(default=list)),
                ("module_version", models.TextField(blank=True)),
                ("root", models.TextField(blank=True)),
                ("allow", models.JSONField(default=list)),
                ("exclude", models.JSONField(default=list)),
                ("baselines", models.JSONField(default=list)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                    ),
                ),
                ("stage", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("error_code", models.TextField(blank=True)),
                ("error_message", models.TextField(blank=True)),
                ("verdict", models.TextField(blank=True)),
                ("complete", models.BooleanField(null=True)),
                ("comparison", models.JSONField(null=True)),
                ("totals", models.JSONField(null=True)),
                ("report_json", models.TextField(blank=True)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ("-created_at",),
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pitfall", models.TextField()),
                ("severity", models.TextField()),
                ("count", models.PositiveIntegerField()),
                (
                    "scan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tallies", to="scanner.scan"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(fields=["owner", "-created_at"], name="scanner_sca_owner_i_e06791_idx"),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(fields=["project", "-created_at"], name="scanner_sca_project_adbe79_idx"),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(
                fields=["project", "branch", "-created_at"], name="scanner_sca_project_fc7656_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(fields=["status"], name="scanner_sca_status_bc0197_idx"),
        ),
    ]
