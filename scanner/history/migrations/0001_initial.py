import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        ("scanner", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("branch", models.TextField()),
                ("root", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("config", "Code"),
                            ("pasted_config", "Pasted code"),
                            ("plan_json", "Plan"),
                            ("plan_text", "Plan output"),
                            ("plan_json_with_code", "Plan with code"),
                            ("plan_text_with_code", "Plan output with code"),
                        ]
                    ),
                ),
                ("var_files", models.TextField(blank=True)),
                ("module_version", models.TextField(blank=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="projects.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("taken_at", models.DateTimeField()),
                ("complete", models.BooleanField()),
                ("is_first", models.BooleanField()),
                ("modules", models.JSONField()),
                ("excludes", models.JSONField()),
                (
                    "scan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="scanner.scan",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="history.series"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "change",
                    models.TextField(
                        choices=[
                            ("new", "New"),
                            ("open", "Open"),
                            ("unchecked", "Unchecked"),
                            ("fixed", "Fixed"),
                        ]
                    ),
                ),
                ("since", models.DateTimeField()),
                ("fingerprint", models.TextField()),
                ("pitfall", models.TextField()),
                ("severity", models.TextField()),
                ("confidence", models.TextField()),
                ("address", models.TextField()),
                ("environment", models.TextField(blank=True)),
                ("file", models.TextField(blank=True)),
                ("line", models.PositiveIntegerField(null=True)),
                ("acceptable", models.BooleanField()),
                ("suppression", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="history.snapshot",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="series",
            index=models.Index(fields=["project", "branch"], name="history_ser_project_b5059d_idx"),
        ),
        migrations.AddIndex(
            model_name="snapshot",
            index=models.Index(fields=["series", "-taken_at"], name="history_sna_series__492715_idx"),
        ),
        migrations.AddIndex(
            model_name="snapshot",
            index=models.Index(
                condition=models.Q(("complete", True)),
                fields=["series", "-taken_at"],
                name="complete_snapshots",
            ),
        ),
    ]
