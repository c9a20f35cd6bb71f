import os

from hypothesis import HealthCheck, settings

os.environ["SCIPY_ARRAY_API"] = "1"  # without it, one of scikit-learn's checks skips itself

# Seeded and quick by default. ID3PY_FUZZ=20000 runs that many fresh random cases for each property.
FUZZ = int(os.environ.get("ID3PY_FUZZ", 0))
settings.register_profile(
    "id3py",
    max_examples=FUZZ or 150,
    derandomize=not FUZZ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("id3py")
