"""What the other settings build on."""

import os

from eks_pitfalls import environment

DATA_DIR = environment.data_folder("EKS_PITFALLS_DATA_DIR")
PERSONAL_MODE = environment.choice("EKS_PITFALLS_MODE", "team", "personal") == "personal"
DEBUG = environment.choice("EKS_PITFALLS_DEBUG", "false", "true") == "true"
SECRET_KEY = os.environ.get("EKS_PITFALLS_SECRET_KEY") or environment.generated_secret(
    DATA_DIR / "secret-key"
)
