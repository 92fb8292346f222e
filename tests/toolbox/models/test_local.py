import pytest

from toolbox import TieoutError, load_models
from toolbox.models.local import ModelNames


@pytest.fixture(scope="module")
def models():
    return load_models()


def test_a_result_does_not_depend_on_what_it_is_batched_with(models):
    short = ("The shop opened.", "The shop is open.")
    long = ("The shop, which stands on the corner by the old harbour, closed for good last week.", "The shop is open.")
    together = models.judge.infer([long, short])
    assert together[0].contradicts > 0.9
    assert together[1].entails == pytest.approx(models.judge.infer([short])[0].entails, abs=1e-4)


def test_text_past_the_models_length_is_cut_and_not_an_error(models):
    relevant, endless = models.reranker.scores("kettle prices", ["Kettle prices rose.", "cats " * 5000])
    assert relevant > endless


def test_tells_names_from_words(models):
    assert [word for word in ("Siemens", "Findings", "Toyota", "Profitability") if models.lexicon.is_name(word)] == [
        "Siemens",
        "Toyota",
    ]


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    models = load_models(ModelNames(reranker=str(tmp_path)), cache=tmp_path / "cache")
    with pytest.raises(TieoutError, match="could not be converted") as raised:
        models.reranker.scores("a", ["b"])
    assert raised.value.code == "model_unusable"
