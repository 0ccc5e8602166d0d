import pytest

import shapeseek

FAMILIES = ["bracket", "figure", "housing", "lever"]


@pytest.fixture(scope="session")
def parts():
    return {f"{family}{i}": shapeseek.make_part(family, i) for family in FAMILIES for i in (0, 1)}


@pytest.fixture(scope="session")
def recognizer(parts):
    recognizer = shapeseek.Recognizer()
    recognizer.add_models(parts)
    recognizer.set_metadata("lever1", {"supplier": "acme"})
    return recognizer
