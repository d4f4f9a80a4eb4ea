import uuid

import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.comparison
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
            name="ListLength",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shelf", models.BigIntegerField()),
                ("pitfall", models.TextField(blank=True)),
                ("branch", models.TextField(blank=True)),
                ("scans", models.BigIntegerField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["shelf", "pitfall", "-id"], name="scanner_lis_shelf_dc4306_idx"),
                    models.Index(
                        condition=models.Q(("scans__lte", 0)), fields=["scans"], name="emptied_lists"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("shelf", "pitfall", "branch"), name="one_length")
                ],
            },
        ),
        migrations.CreateModel(
            name="Scan",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "shelf",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.functions.comparison.Coalesce(
                            "project",
                            django.db.models.expressions.CombinedExpression(
                                models.F("owner"), "*", models.Value(-1)
                            ),
                            0,
                            output_field=models.BigIntegerField(),
                        ),
                        output_field=models.BigIntegerField(),
                    ),
                ),
                ("name", models.TextField()),
                ("branch", models.TextField(blank=True)),
                ("commit", models.TextField(blank=True)),
                ("folder", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("files", models.JSONField(default=list)),
                ("size", models.BigIntegerField(default=0)),
                ("is_large", models.BooleanField(default=False)),
                ("var_files", models.JSONField(default=list)),
                ("module_version", models.TextField(blank=True)),
                ("upgrade_to", models.TextField(blank=True)),
                ("ami_types", models.JSONField(default=list)),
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
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="projects.project"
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
                ("by_severity", models.JSONField()),
                ("shelf", models.BigIntegerField()),
                ("branch", models.TextField(blank=True)),
                ("created_at", models.DateTimeField()),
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
            index=models.Index(fields=["shelf", "-created_at", "id"], name="scanner_sca_shelf_2001a8_idx"),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(
                fields=["shelf", "branch", "-created_at", "id"], name="scanner_sca_shelf_ebe8a1_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(
                condition=models.Q(("totals__isnull", False)),
                fields=["project", "branch", "-created_at"],
                name="scans_in_a_trend",
            ),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(fields=["commit", "shelf"], name="scanner_sca_commit_c9bbd5_idx"),
        ),
        migrations.AddIndex(
            model_name="scan",
            index=models.Index(fields=["status"], name="scanner_sca_status_bc0197_idx"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["shelf", "pitfall", "-created_at", "scan"], name="scanner_tal_shelf_cdd3f1_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["shelf", "pitfall", "branch", "-created_at", "scan"],
                name="scanner_tal_shelf_1252e5_idx",
            ),
        ),
    ]
